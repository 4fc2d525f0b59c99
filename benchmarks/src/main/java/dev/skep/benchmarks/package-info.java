/**
 * The {@code skep-bench} command, which times the same queries on several servers and compares
 * their answers.
 */
@NullMarked
package dev.skep.benchmarks;

import org.jspecify.annotations.NullMarked;

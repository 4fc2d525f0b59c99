/** Query results, and whether two servers' results mean the same. */
@NullMarked
package dev.skep.benchmarks.answer;

import org.jspecify.annotations.NullMarked;

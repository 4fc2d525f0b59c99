/** JDBC sessions with the servers under test. */
@NullMarked
package dev.skep.benchmarks.client;

import org.jspecify.annotations.NullMarked;

/** Runs queries in rounds, and reports their times. */
@NullMarked
package dev.skep.benchmarks.timing;

import org.jspecify.annotations.NullMarked;

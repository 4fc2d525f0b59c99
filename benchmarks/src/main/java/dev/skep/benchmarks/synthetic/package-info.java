/** Workloads on made-up data, each of which isolates one cost. */
@NullMarked
package dev.skep.benchmarks.synthetic;

import org.jspecify.annotations.NullMarked;

/** The TPC-DS workload: its schema, queries, generator and loader. */
@NullMarked
package dev.skep.benchmarks.tpcds;

import org.jspecify.annotations.NullMarked;

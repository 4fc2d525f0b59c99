/** The TPC-DS and TPC-H workloads: their schemas, queries, generators and loader. */
@NullMarked
package dev.skep.benchmarks.tpc;

import org.jspecify.annotations.NullMarked;

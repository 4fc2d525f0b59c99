/** Generated text files, their cache, and the tables that servers make of them. */
@NullMarked
package dev.skep.benchmarks.data;

import org.jspecify.annotations.NullMarked;

/** Turns references to tables into scans of just the partitions and files that a query needs. */
@NullMarked
package dev.skep.compiler.scan;

import org.jspecify.annotations.NullMarked;

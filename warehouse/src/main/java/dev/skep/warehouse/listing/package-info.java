/** Finds the files of tables and partitions. */
@NullMarked
package dev.skep.warehouse.listing;

import org.jspecify.annotations.NullMarked;

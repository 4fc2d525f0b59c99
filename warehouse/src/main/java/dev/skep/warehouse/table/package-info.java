/** Tables and partitions as immutable values. */
@NullMarked
package dev.skep.warehouse.table;

import org.jspecify.annotations.NullMarked;

/** Parquet files. */
@NullMarked
package dev.skep.warehouse.format.parquet;

import org.jspecify.annotations.NullMarked;

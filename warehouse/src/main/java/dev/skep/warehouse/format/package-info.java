/** Reads and writes the files of tables, in every format, with Hive's answers. */
@NullMarked
package dev.skep.warehouse.format;

import org.jspecify.annotations.NullMarked;

/** Databases, tables, partitions, constraints and statistics, as a Hive metastore holds them. */
@NullMarked
package dev.skep.warehouse.catalog;

import org.jspecify.annotations.NullMarked;

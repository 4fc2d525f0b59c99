/** Conversions between Java and Scala values, and between Hive's types and Spark's. */
@NullMarked
package dev.skep.warehouse.format.interop;

import org.jspecify.annotations.NullMarked;

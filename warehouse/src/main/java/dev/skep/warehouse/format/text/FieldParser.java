package dev.skep.warehouse.format.text;

import org.apache.spark.sql.execution.vectorized.WritableColumnVector;

/** Appends the value that a range of UTF-8 spells, or NULL if it spells none. */
interface FieldParser {
  void parse(byte[] bytes, int start, int end, WritableColumnVector vector);
}

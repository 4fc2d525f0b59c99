package dev.skep.warehouse.format.container;

import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalDouble;
import org.apache.hadoop.io.Writable;

/** The undecoded records of one split. Each lasts until the next is asked for. */
public interface RecordSource extends Closeable {
  boolean next() throws IOException;

  /** The record, for SerDes that read text. */
  Bytes bytes() throws IOException;

  /** The record as the input format gave it. */
  Writable writable();

  long blockOffset();

  /** The share of the split that has been consumed, if offsets do not count stored bytes. */
  default OptionalDouble progress() throws IOException {
    return OptionalDouble.empty();
  }

  default long rowOffset() {
    return 0;
  }
}

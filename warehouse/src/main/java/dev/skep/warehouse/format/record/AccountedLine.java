package dev.skep.warehouse.format.record;

import org.apache.hadoop.io.Text;

/**
 * A text for Hadoop's line reader to fill. That reader would go on appending to a line that never
 * ends.
 */
public final class AccountedLine extends Text {
  @Override
  public void append(byte[] utf8, int start, int length) {
    LargeRows.admit((long) getLength() + length);
    super.append(utf8, start, length);
  }
}

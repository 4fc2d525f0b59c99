package dev.skep.exec.mr.operator;

import java.util.Arrays;

/** A shuffle key that is being built. It is reused from row to row. */
public final class KeyBytes {
  private byte[] bytes = new byte[64];
  private int length;

  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  public void addByte(int value) {
    if (length == bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.multiplyExact(length, 2));
    }
    bytes[length++] = (byte) value;
  }

  /** Adds the low bytes of a number so that, compared unsigned, they sort as it does signed. */
  public void addSigned(long value, int width) {
    addUnsigned(value ^ (1L << (width * Byte.SIZE - 1)), width);
  }

  void addUnsigned(long value, int width) {
    for (int shift = (width - 1) * Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      addByte((int) (value >>> shift));
    }
  }

  void invertFrom(int start) {
    for (int index = start; index < length; index++) {
      bytes[index] = (byte) ~bytes[index];
    }
  }
}

package dev.skep.warehouse.format.container;

import java.nio.charset.Charset;

/** A range of an array, reused from record to record. */
public final class Bytes {
  private byte[] array = new byte[0];
  private int start;
  private int end;

  public Bytes set(byte[] newArray, int newStart, int newEnd) {
    array = newArray;
    start = newStart;
    end = newEnd;
    return this;
  }

  public byte[] array() {
    return array;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public int length() {
    return end - start;
  }

  public String decode(Charset charset) {
    return new String(array, start, end - start, charset);
  }
}

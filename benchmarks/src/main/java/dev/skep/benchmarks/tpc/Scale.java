package dev.skep.benchmarks.tpc;

import java.math.BigDecimal;

/** A scale factor: roughly the size of the text, in gigabytes. */
public record Scale(double factor) {
  private static final double SMALLEST = 0.01;
  private static final double LARGEST = 100_000;

  public Scale {
    if (!(factor >= SMALLEST && factor <= LARGEST)) {
      throw new IllegalArgumentException("the scale must be from 0.01 to 100000");
    }
  }

  /** One spelling for each scale, since it names folders and databases. */
  @Override
  public String toString() {
    return BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString();
  }
}

package dev.skep.benchmarks;

import com.google.common.primitives.Ints;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option that must be a whole number above zero. */
final class Positive implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    Integer value = Ints.tryParse(text);
    if (value == null || value < 1) {
      throw new TypeConversionException(
          "'" + text + "' is not a whole number from 1 to " + Integer.MAX_VALUE);
    }
    return value;
  }
}

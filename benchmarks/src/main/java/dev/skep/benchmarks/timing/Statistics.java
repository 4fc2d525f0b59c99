package dev.skep.benchmarks.timing;

import com.google.common.math.Quantiles;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** The averages that reports use. Each is empty when there are no values. */
final class Statistics {
  private Statistics() {}

  static OptionalDouble median(List<Double> values) {
    return values.isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(Quantiles.median().compute(values));
  }

  static OptionalDouble geometricMean(DoubleStream values) {
    return values.map(Math::log).average().stream().map(Math::exp).findAny();
  }

  static OptionalDouble ratio(OptionalDouble numerator, OptionalDouble denominator) {
    return numerator.isPresent() && denominator.isPresent()
        ? OptionalDouble.of(numerator.getAsDouble() / denominator.getAsDouble())
        : OptionalDouble.empty();
  }
}

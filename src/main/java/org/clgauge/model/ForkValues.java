package org.clgauge.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one process measured for one metric. */
public final class ForkValues {
  private final double[] iterations;

  private ForkValues(double[] iterations) {
    this.iterations = iterations;
  }

  public static ForkValues of(double... iterations) {
    return new ForkValues(iterations.clone());
  }

  /** One value per measured iteration, in order. */
  public double[] iterations() {
    return iterations.clone();
  }

  public double mean() {
    return Arrays.stream(iterations).average().orElse(Double.NaN);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ForkValues that && Arrays.equals(iterations, that.iterations);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(iterations);
  }

  @Override
  public String toString() {
    return Arrays.toString(iterations);
  }
}

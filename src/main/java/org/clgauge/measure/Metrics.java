package org.clgauge.measure;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Collects a benchmark's declared metrics. Each is divided by its own count, because JMH makes
 * calls that it does not count.
 */
@State(Scope.Benchmark)
public class Metrics {
  /** The profiler cannot be handed a JMH state, so it finds the fork's here. */
  private static volatile Metrics reported = new Metrics();

  private final Map<String, Total> totals = new HashMap<>();

  /** For an untimed repetition of a benchmark's body: what it collects goes nowhere. */
  public static Metrics discarded() {
    return new Metrics();
  }

  @Setup
  public void report() {
    reportFrom(this);
  }

  private static void reportFrom(Metrics metrics) {
    reported = metrics;
  }

  public void time(String name, Runnable step) {
    long start = System.nanoTime();
    step.run();
    add(name, (double) (System.nanoTime() - start));
  }

  public <T> T time(String name, Supplier<T> step) {
    long start = System.nanoTime();
    T result = step.get();
    add(name, (double) (System.nanoTime() - start));
    return result;
  }

  /** Reports the mean of the values added. Times are in nanoseconds. */
  public void add(String name, double value) {
    ratio(name, value, 1);
  }

  /**
   * Reports the sum of the amounts over the sum of the divisors. Bytes over nanoseconds are GB/s,
   * and operations over nanoseconds GOP/s.
   */
  public void ratio(String name, double amount, double divisor) {
    Total total = totals.computeIfAbsent(name, unused -> new Total());
    total.amount += amount;
    total.divisor += divisor;
  }

  /** Reports the last value set. */
  public void set(String name, double value) {
    totals.remove(name);
    add(name, value);
  }

  /** The fork's values since the last call. */
  static Map<String, Double> drain() {
    Map<String, Double> values = new HashMap<>();
    reported.totals.forEach(
        (name, total) -> {
          // Only impossible event times add up to nothing, and those have been warned of.
          if (total.divisor > 0) {
            values.put(name, total.amount / total.divisor);
          }
        });
    reported.totals.clear();
    return values;
  }

  private static final class Total {
    double amount;
    double divisor;
  }
}

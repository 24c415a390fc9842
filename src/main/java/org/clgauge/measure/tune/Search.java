package org.clgauge.measure.tune;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.clgauge.declare.link.CaseFailure;

/**
 * Finds good launch settings by changing one at a time. It starts from each setting's first value
 * and stops when its time is up, so the likeliest values come first.
 */
public final class Search {
  private static final long BUDGET_NANOS = TimeUnit.SECONDS.toNanos(4);
  private static final int SWEEPS = 2;

  private final Map<String, List<Integer>> axes = new LinkedHashMap<>();

  public Search over(String setting, Integer... values) {
    axes.put(setting, List.of(values));
    return this;
  }

  public Map<String, Integer> start() {
    Map<String, Integer> start = new TreeMap<>();
    axes.forEach((setting, values) -> start.put(setting, values.get(0)));
    return start;
  }

  /** The settings with the highest rate. Those that cannot run have a rate of 0. */
  public Map<String, Integer> best(ToDoubleFunction<Map<String, Integer>> rateOf) {
    long deadline = System.nanoTime() + BUDGET_NANOS;
    Set<Map<String, Integer>> tried = new HashSet<>();
    Map<String, Integer> best = start();
    double bestRate = 0;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (var axis : axes.entrySet()) {
        for (int value : axis.getValue()) {
          Map<String, Integer> candidate = new TreeMap<>(best);
          candidate.put(axis.getKey(), value);
          if ((bestRate == 0 || System.nanoTime() - deadline < 0) && tried.add(candidate)) {
            double rate = rateOf.applyAsDouble(candidate);
            System.out.println("# " + candidate + ": " + (float) rate);
            if (rate > bestRate) {
              best = candidate;
              bestRate = rate;
            }
          }
        }
      }
    }
    if (bestRate == 0) {
      throw CaseFailure.unsupported("no work-group shape fits these parameters on this device");
    }
    return best;
  }
}

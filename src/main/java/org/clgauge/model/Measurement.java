package org.clgauge.model;

import java.util.List;

/**
 * One metric of one case.
 *
 * @param unit as JMH writes it, such as {@code us/op} or {@code GB/s}
 * @param score JMH's score; NaN where it is unknown
 * @param samples how many values the score rests on; 0 where that is unknown
 * @param forks empty where the file has no per-fork data
 */
public record Measurement(String unit, double score, long samples, List<ForkValues> forks) {
  public Measurement {
    forks = List.copyOf(forks);
  }

  public double[] forkMeans() {
    return forks.stream().mapToDouble(ForkValues::mean).toArray();
  }
}

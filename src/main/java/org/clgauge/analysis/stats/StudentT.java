package org.clgauge.analysis.stats;

import org.apache.commons.math3.distribution.TDistribution;

/** Student's t distribution, with any degrees of freedom from 1 up. */
public final class StudentT {
  private static final double NORMAL_975 = 1.959963984540054;

  private final TDistribution distribution;

  public StudentT(double degreesOfFreedom) {
    // Nothing is sampled, and the default random generator is costly to make.
    distribution = new TDistribution(null, degreesOfFreedom);
  }

  /** P(T &gt; t). */
  public double upperTail(double t) {
    return distribution.cumulativeProbability(-t);
  }

  /**
   * The 97.5 % quantile, which spans a 95 % interval. The library's general root finder would take
   * most of a large comparison's time. Newton's steps from below cannot overshoot a convex tail.
   */
  public double critical() {
    double z = NORMAL_975;
    double t = z + (z * z * z + z) / (4 * distribution.getDegreesOfFreedom());
    double step;
    do {
      step = (upperTail(t) - 0.025) / distribution.density(t);
      t += step;
    } while (step > 1e-7);
    return t;
  }
}

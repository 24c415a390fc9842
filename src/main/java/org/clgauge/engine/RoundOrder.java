package org.clgauge.engine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.clgauge.engine.plan.PlannedCase;
import org.clgauge.results.CaseKey;

/** The order of the cases and of the sides in each round. One seed always gives the same order. */
record RoundOrder(long seed) {
  /**
   * The first round keeps the plan's order, in which a spec's trusted variant comes first. Later
   * ones are shuffled, so that no case always follows the same other. Benchmarks that need
   * processes of their own come last, one after the other, so that only one process holds the
   * device.
   */
  List<PlannedCase> cases(Collection<PlannedCase> planned, int round) {
    List<PlannedCase> order = new ArrayList<>(planned);
    if (round > 0) {
      Collections.shuffle(order, random(round));
    }
    order.sort(Comparator.comparing(one -> one.benchmark().processGroup()));
    return order;
  }

  /** Random, but in each two rounds of two sides each side goes first once. */
  <T> List<T> sides(List<T> sides, CaseKey key, int round) {
    List<T> order = new ArrayList<>(sides);
    int block = round / sides.size();
    Collections.rotate(order, random(31L * key.hashCode() + block).nextInt(sides.size()) + round);
    return order;
  }

  /** {@link Random} alone gives nearly the same first value for neighbouring seeds. */
  private Random random(long purpose) {
    return new Random(
        new SplittableRandom(seed ^ new SplittableRandom(purpose).nextLong()).nextLong());
  }
}

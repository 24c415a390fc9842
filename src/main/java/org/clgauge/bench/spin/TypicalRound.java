package org.clgauge.bench.spin;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.clgauge.model.Span;

/**
 * The round whose peak is the median of all so far. The highest peak would not do: a driver thread
 * that is preempted stamps a kernel's end late, and a comparison takes one kernel more as exact.
 */
public final class TypicalRound {
  private record Alike(long rounds, List<Span> latest) {}

  private final SortedMap<Integer, Alike> byPeak = new TreeMap<>();
  private long rounds;

  public void add(List<Span> spans) {
    rounds++;
    byPeak.merge(
        Overlap.peak(spans), new Alike(1, spans), (seen, one) -> new Alike(seen.rounds + 1, spans));
  }

  /** Empty before the first round. */
  public List<Span> spans() {
    long passed = 0;
    for (Alike alike : byPeak.values()) {
      passed += alike.rounds;
      if (2 * passed >= rounds) {
        return alike.latest;
      }
    }
    return List.of();
  }
}

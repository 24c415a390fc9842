package org.clgauge.bench.allocation;

import java.util.Optional;
import java.util.function.LongFunction;

/** Finds how much memory is usable, to 1 MiB, and never asks for more than the cap. */
public final class AllocationSearch {
  private AllocationSearch() {}

  public record Result(long usableMib, Obstacle stoppedBy) {}

  /** How many of the held MiB read back right, and what was wrong with the others. */
  public record Checked(long goodMib, Optional<Obstacle> fault) {}

  /** The largest single buffer. Filling is slow, so it is left to the largest one accepted. */
  public static Result largest(Memory memory, long capMib) {
    Result accepted = bisect(memory::accepts, new Result(capMib, new Obstacle.Cap(capMib)));
    return bisect(mib -> memory.hold(mib).or(() -> memory.checkAndRelease().fault()), accepted);
  }

  /** The largest size that passes, at or below a limit, which is tried first. */
  private static Result bisect(LongFunction<Optional<Obstacle>> attempt, Result limit) {
    long good = 0;
    long bad = limit.usableMib() + 1;
    Obstacle stop = limit.stoppedBy();
    for (long mib = bad - 1; mib > good; mib = (good + bad) / 2) {
      Optional<Obstacle> obstacle = attempt.apply(mib);
      if (obstacle.isPresent()) {
        bad = mib;
        stop = obstacle.get();
      } else {
        good = mib;
      }
    }
    return new Result(good, stop);
  }

  /**
   * All buffers together. They are checked only once all are filled, which shows a driver that
   * gives the same memory twice.
   */
  public static Result total(Memory memory, long capMib, long largestPieceMib) {
    long held = 0;
    Obstacle stop = new Obstacle.Cap(capMib);
    for (long piece = largestPieceMib; piece > 0 && held < capMib; ) {
      piece = Math.min(piece, capMib - held);
      Optional<Obstacle> obstacle = memory.hold(piece);
      if (obstacle.isEmpty()) {
        held += piece;
      } else if ((piece /= 2) == 0) {
        stop = obstacle.get();
      }
    }
    Checked checked = memory.checkAndRelease();
    return new Result(checked.goodMib(), checked.fault().orElse(stop));
  }
}

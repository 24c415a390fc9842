package org.clgauge.bench.allocation;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/** Finds how much memory is usable, to 1 MiB, and never asks for more than the cap. */
public final class AllocationSearch {
  private static final long NEAR_MIB = 8;

  private AllocationSearch() {}

  public record Result(long usableMib, Obstacle stoppedBy) {}

  /** How many of the held MiB read back right, and what was wrong with the others. */
  public record Checked(long goodMib, Optional<Obstacle> fault) {}

  /**
   * The largest single buffer. Filling is slow, and so is NVIDIA's driver after it has given out
   * nearly all its memory, so the likeliest size is tried first.
   */
  public static Result largest(Memory memory, Obstacle.Cap cap, long reportedMib) {
    Map<Long, Optional<Obstacle>> proved = new HashMap<>();
    LongFunction<Optional<Obstacle>> proof =
        mib -> proved.computeIfAbsent(mib, size -> fillAndCheck(memory, size));
    Result likeliest = likeliest(memory, cap, reportedMib, proof);
    Optional<Obstacle> obstacle =
        likeliest.usableMib() == 0 ? Optional.empty() : proof.apply(likeliest.usableMib());
    if (obstacle.isEmpty()) {
      return likeliest;
    }
    return bisect(
        proof, bisect(memory::accepts, new Result(likeliest.usableMib() - 1, obstacle.get())));
  }

  private static Optional<Obstacle> fillAndCheck(Memory memory, long mib) {
    return memory.hold(mib).or(() -> memory.checkAndRelease().fault());
  }

  /**
   * A size whose next MiB is refused. A driver keeps to its reported limit, or gives all it has.
   */
  private static Result likeliest(
      Memory memory, Obstacle.Cap cap, long reportedMib, LongFunction<Optional<Obstacle>> proof) {
    return ifLimit(memory, cap, reportedMib)
        .or(() -> justAbove(memory, cap, total(memory, cap, reportedMib).usableMib(), proof))
        .orElseGet(() -> bisect(memory::accepts, new Result(cap.mib(), cap)));
  }

  /**
   * One buffer can be a few MiB larger than several together, which each have an overhead. The
   * sizes are tried from above, because a refusal is quick and only an accepted buffer must be
   * reclaimed.
   */
  private static Optional<Result> justAbove(
      Memory memory, Obstacle.Cap cap, long totalMib, LongFunction<Optional<Obstacle>> proof) {
    Optional<Result> limit = ifLimit(memory, cap, totalMib + 2 * NEAR_MIB);
    while (limit.isPresent() && limit.get().usableMib() > totalMib) {
      long mib = limit.get().usableMib();
      Optional<Obstacle> obstacle = proof.apply(mib);
      if (obstacle.isEmpty()) {
        break;
      }
      limit = Optional.of(new Result(mib - 1, obstacle.get()));
    }
    return limit;
  }

  private static Optional<Result> ifLimit(Memory memory, Obstacle.Cap cap, long mib) {
    return mib >= cap.mib()
        ? Optional.of(new Result(cap.mib(), cap))
        : memory.accepts(mib + 1).map(obstacle -> new Result(mib, obstacle));
  }

  /** Smaller buffers than these could spill unseen, one after another. */
  private static boolean isLastSpill(Obstacle obstacle, long nextPieceMib) {
    return obstacle instanceof Obstacle.Spilled
        && nextPieceMib < Obstacle.Spilled.SMALLEST_VISIBLE_MIB;
  }

  /**
   * The largest size that passes, at or below a limit, which is tried first with a few sizes just
   * under it.
   */
  private static Result bisect(LongFunction<Optional<Obstacle>> attempt, Result limit) {
    long good = 0;
    long bad = limit.usableMib() + 1;
    Obstacle stop = limit.stoppedBy();
    for (long drop = 1; bad - good > 1; drop *= 2) {
      long middle = (good + bad) / 2;
      long mib = good == 0 && drop <= NEAR_MIB ? Math.max(middle, bad - drop) : middle;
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
  public static Result total(Memory memory, Obstacle.Cap cap, long largestPieceMib) {
    long held = 0;
    Obstacle stop = cap;
    for (long piece = largestPieceMib; piece > 0 && held < cap.mib(); ) {
      piece = Math.min(piece, cap.mib() - held);
      Optional<Obstacle> obstacle = memory.hold(piece);
      if (obstacle.isEmpty()) {
        held += piece;
      } else if ((piece /= 2) == 0 || isLastSpill(obstacle.get(), piece)) {
        stop = obstacle.get();
        break;
      }
    }
    Checked checked = memory.checkAndRelease();
    return new Result(checked.goodMib(), checked.fault().orElse(stop));
  }
}

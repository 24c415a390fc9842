package org.clgauge.measure.verify;

import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The JVM uses SIGSEGV in its normal work. LLVM, inside a driver, takes that signal over with every
 * build and hands it back at the first one, but a second thread's signal in that instant kills the
 * process.
 */
public final class Parallel {
  private static volatile int @Nullable [] absent;

  private Parallel() {}

  /** Has the first signal happen now, on one thread. */
  @SuppressWarnings("NullAway") // The null is the point: the JVM finds it by that signal.
  public static void reclaimSignal() {
    try {
      absent = new int[absent.length];
    } catch (NullPointerException intended) {
      absent = null;
    }
  }

  public static LongStream range(long end) {
    reclaimSignal();
    return LongStream.range(0, end).parallel();
  }
}

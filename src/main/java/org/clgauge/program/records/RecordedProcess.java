package org.clgauge.program.records;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one process recorded. Times are nanoseconds of {@code CLOCK_MONOTONIC}, which on Linux is
 * the clock of {@link System#nanoTime}.
 *
 * @param firstCommandAt 0 if it enqueued nothing
 * @param lastWorkAt when its last command or wait returned
 * @param recorderNanos the recorder's own time between calls; 0 unless every launch was timed
 * @param peakBytes the most memory that it had allocated at once
 * @param lacksDetail whether some calls were counted under their function alone, for lack of room
 * @param lastCalls the last few that returned, oldest first
 */
public record RecordedProcess(
    long pid,
    long firstCallAt,
    long firstCommandAt,
    long lastWorkAt,
    long recorderNanos,
    long peakBytes,
    boolean lacksDetail,
    List<Site> sites,
    List<Site> lastCalls,
    List<HostThread> threads,
    List<Queue> queues,
    Timeline timeline) {

  /**
   * A thread that called OpenCL. On the timeline, the first has the number 1.
   *
   * @param inCallSince 0 unless the records end in the middle of its call to {@code function}
   */
  public record HostThread(long id, long inCallSince, String function, Activity activity) {}

  /**
   * A command queue, or several alike of which each was released before the next was made. On the
   * timeline, the first has the number 1.
   *
   * @param unfinished how many launches are not known to have ended
   * @param lastUnfinished the last few of them, oldest first
   */
  public record Queue(
      @Nullable RecordedDevice device,
      boolean outOfOrder,
      long unfinished,
      List<Site> lastUnfinished) {}
}

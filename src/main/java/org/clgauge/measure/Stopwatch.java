package org.clgauge.measure;

import java.util.function.Supplier;
import org.clgauge.cl.Event;
import org.clgauge.cl.Kernel;
import org.clgauge.cl.Queue;
import org.clgauge.cl.Range;

/** Times kernels by the device's clock, and holds that clock against the host's. */
public final class Stopwatch {
  private static final String CODE = "impossible-event-times";

  /** The two clocks may run this much apart. */
  private static final double CLOCK_SKEW = 1.02;

  private static final long LONG_WAIT_NANOS = 2_000_000;
  private static final int LONG_WAITS_TO_JUDGE = 10;

  private final Queue queue;
  private final long tickNanos;
  private int unexplainedWaitsInARow;

  /** One launch by both clocks. */
  public record Lap(Event.Times times, long hostNanos) {
    public long deviceNanos() {
      return times.nanos();
    }
  }

  public Stopwatch(OpenDevice device) {
    queue = device.queue();
    tickNanos = Math.max(device.limits().timerResolutionNanos(), 1000);
  }

  /** Launches on the device's profiling queue, and waits. */
  public Lap run(Kernel kernel, Range range) {
    return runAndReadLater(kernel, range).get();
  }

  /** The same for short kernels: reading an event can cost as much as the launch. Call it once. */
  public Supplier<Lap> runAndReadLater(Kernel kernel, Range range) {
    long start = System.nanoTime();
    Event event = queue.launchWithEvent(kernel, range);
    queue.finish();
    long hostNanos = System.nanoTime() - start;
    return () -> {
      try (event) {
        Lap lap = lapOf(event, hostNanos);
        judgeWait(lap);
        return lap;
      }
    };
  }

  /** For a finished command, which the host saw enqueued and done within the given time. */
  public Lap lapOf(Event event, long hostNanos) {
    Event.Times times = event.times();
    if (times.end() == 0 || times.start() < times.queued() || times.end() < times.start()) {
      Evidence.warn(
          CODE, "the driver's timestamps are zero or out of order; trust only host times");
    } else if (times.nanos() > hostNanos * CLOCK_SKEW + 2 * tickNanos) {
      Evidence.warn(
          CODE,
          "by its events a kernel took %d ns, but the host waited only %d ns; trust only host times"
              .formatted(times.nanos(), hostNanos));
    }
    return new Lap(times, hostNanos);
  }

  /** A busy host can delay one wait; a clock in the wrong unit leaves them all unexplained. */
  private void judgeWait(Lap lap) {
    long explained = lap.times().end() - lap.times().queued();
    boolean unexplained = lap.hostNanos() > LONG_WAIT_NANOS && explained < lap.hostNanos() / 10;
    unexplainedWaitsInARow = unexplained ? unexplainedWaitsInARow + 1 : 0;
    if (unexplainedWaitsInARow == LONG_WAITS_TO_JUDGE) {
      Evidence.warn(
          CODE,
          "the events account for under a tenth of what the host waited, launch after launch;"
              + " the driver's clock may be in the wrong unit");
    }
  }
}

package org.clgauge.bench;

import static org.clgauge.api.Case.Profile.FULL;
import static org.clgauge.api.Case.Profile.QUICK;
import static org.clgauge.api.Case.Profile.STANDARD;
import static org.clgauge.api.Metric.SCORE;
import static org.clgauge.api.Metric.Source.EXACT;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.clgauge.api.Buffer;
import org.clgauge.api.Case;
import org.clgauge.api.CaseFailure;
import org.clgauge.api.Device;
import org.clgauge.api.Meaning;
import org.clgauge.api.Meaning.Role;
import org.clgauge.api.Metric;
import org.clgauge.api.Metrics;
import org.clgauge.api.Metrics.Span;
import org.clgauge.api.Question;
import org.clgauge.api.Queue;
import org.clgauge.bench.spin.Spinner;
import org.clgauge.bench.spin.TypicalRound;
import org.jocl.CL;
import org.jocl.cl_event;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Timestamps can overlap with no gain, so the overlap and the speed-up are both reported. */
@State(Scope.Benchmark)
@Question("How many kernels run at once, and what do I gain?")
@Case(
    from = QUICK,
    params = {"queues=2", "kernels=10", "groups=10"})
@Case(
    from = QUICK,
    params = {"queues=64", "kernels=64"})
@Case(
    from = QUICK,
    params = {"queues=1", "kernels=16", "order=outOfOrder"})
@Case(
    from = STANDARD,
    params = {"queues=4,8,16", "kernels=64"})
@Case(
    from = FULL,
    params = {"queues=1,2,32", "kernels=64"})
@Case(
    from = FULL,
    params = {"queues=1,5,10", "kernels=10", "groups=10"})
@Case(
    from = FULL,
    params = {"queues=8", "kernels=8", "groups=16,128,1024", "localSize=256"})
@Case(
    from = FULL,
    params = {"queues=4", "kernels=16", "order=outOfOrder"})
// Iterations agree so closely that more would not narrow the interval.
@Measurement(iterations = 3)
public class ConcurrentKernels {
  private static final String IN_FLIGHT = "inFlight";
  private static final String SPEEDUP = "speedup";
  private static final String USUAL_GROUP = "64";
  private static final long OUT_OF_ORDER = CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  private static final long SHORTEST_KERNEL_NANOS = 2_000_000;
  private static final int MOST_SERIAL_KERNELS = 16;
  private static final long NANOS_PER_LAUNCH = 62_500;

  @Param("2")
  @Meaning(role = Role.PARALLELISM, is = "queues, which take the kernels in turn")
  public int queues;

  @Param("10")
  @Meaning(role = Role.COUNT, is = "kernels in a round, each with its own buffer")
  public int kernels;

  @Param("1")
  @Meaning(role = Role.COUNT, is = "work-groups in a kernel")
  public int groups;

  @Param(USUAL_GROUP)
  @Meaning(role = Role.COUNT, is = "work-items in a group")
  public int localSize;

  @Param({"inOrder", "outOfOrder"})
  @Meaning(role = Role.CHOICE, is = "the kind of queue")
  public String order;

  private final List<Queue> allQueues = new ArrayList<>();
  private final List<Buffer> outputs = new ArrayList<>();
  private final TypicalRound typical = new TypicalRound();
  private Device device;
  private Spinner spinner;
  private long serialNanos;

  /** It has no spans if the device's clock did not give them all. */
  private record Round(long enqueueNanos, long wallNanos, List<Span> spans) {}

  @Setup
  @SuppressWarnings("deprecation") // OpenCL 1.2 drivers know only this query.
  public void prepare(Device device) {
    boolean outOfOrder = order.equals("outOfOrder");
    if (outOfOrder && (device.info(CL.CL_DEVICE_QUEUE_PROPERTIES) & OUT_OF_ORDER) == 0) {
      throw CaseFailure.unsupported("the device has no out-of-order queues");
    }
    this.device = device;
    spinner = new Spinner(device, groups, groupSize(device));
    while (allQueues.size() < queues) {
      allQueues.add(
          device.newQueue(CL.CL_QUEUE_PROFILING_ENABLE | (outOfOrder ? OUT_OF_ORDER : 0)));
    }
    // Some drivers serialise kernels that share any buffer.
    while (outputs.size() < kernels) {
      outputs.add(spinner.newOutput());
    }
    spinner.calibrate(kernelNanos());
    // On one in-order queue every kernel adds the same time, so some of them tell that of all.
    int some = Math.min(kernels, MOST_SERIAL_KERNELS);
    serialNanos = round(List.of(device.queue()), some).wallNanos() * kernels / some;
  }

  /** How many kernels run at once is worth knowing on a device with tiny work-groups too. */
  private int groupSize(Device device) {
    long most = Spinner.maxGroupSize(device);
    if (localSize <= most || localSize > Integer.parseInt(USUAL_GROUP)) {
      return localSize;
    }
    device.warn(
        "smaller-groups", "the work-groups had only %d items, the device's limit".formatted(most));
    return (int) most;
  }

  /**
   * Long enough that the first kernel still runs when the last has been enqueued. It grows in
   * steps, so that noise in the launch cost seldom reaches the score.
   */
  private long kernelNanos() {
    long enqueueNanos =
        LongStream.range(0, 5)
            .map(attempt -> round(allQueues, kernels).enqueueNanos())
            .min()
            .orElseThrow();
    long nanos = Math.max(SHORTEST_KERNEL_NANOS, kernels * NANOS_PER_LAUNCH);
    while (nanos < enqueueNanos) {
      nanos *= 2;
    }
    return nanos;
  }

  @Benchmark
  @Metric(name = SCORE, means = "one round of kernels, each calibrated to 2 ms or more")
  @Metric(
      name = IN_FLIGHT,
      means = "the most kernels running at one instant of a typical round, by their events",
      unit = "kernels",
      from = EXACT,
      headline = true)
  @Metric(name = SPEEDUP, means = "over the same kernels on one in-order queue", unit = "x")
  public void overlap(Metrics metrics) {
    Round round = round(allQueues, kernels);
    boolean timed = !round.spans().isEmpty();
    if (timed) {
      typical.add(round.spans());
    }
    metrics.set(IN_FLIGHT, timed ? typical.peak() : Double.NaN);
    metrics.ratio(SPEEDUP, (double) serialNanos, (double) round.wallNanos());
  }

  private Round round(List<Queue> on, int count) {
    List<cl_event> events = new ArrayList<>(count);
    spinner.reseed();
    long start = System.nanoTime();
    for (int index = 0; index < count; index++) {
      Queue queue = on.get(index % on.size());
      events.add(new cl_event());
      spinner.launch(queue, outputs.get(index), events.get(index));
      // A queue that was not flushed may sit still while the host waits on another.
      queue.flush();
    }
    long enqueueNanos = System.nanoTime() - start;
    on.forEach(Queue::finish);
    long wallNanos = System.nanoTime() - start;
    List<Span> spans = new ArrayList<>(count);
    for (int index = 0; index < count; index++) {
      Queue.Timing timing = device.timeAndRelease(events.get(index), start, start + wallNanos);
      double end = timing.startNanos() + timing.deviceNanos();
      if (!Double.isNaN(end)) {
        spans.add(new Span(index % on.size(), (long) timing.startNanos(), (long) end));
      }
    }
    return new Round(enqueueNanos, wallNanos, spans.size() == count ? spans : List.of());
  }

  @TearDown
  public void verify(Metrics metrics) {
    outputs.forEach(spinner::expectIn);
    metrics.timeline(typical.spans());
    device.verified("every output of the last round, by the host");
  }
}

package org.clgauge.bench;

import static org.clgauge.api.Case.Profile.QUICK;
import static org.clgauge.api.Metric.SCORE;
import static org.clgauge.api.Metric.Source.DEVICE;

import java.util.concurrent.TimeUnit;
import org.clgauge.api.Buffer;
import org.clgauge.api.Case;
import org.clgauge.api.CaseFailure;
import org.clgauge.api.Device;
import org.clgauge.api.Kernel;
import org.clgauge.api.Metric;
import org.clgauge.api.Metrics;
import org.clgauge.api.Noise;
import org.clgauge.api.Question;
import org.clgauge.bench.support.DirectQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** An empty kernel, so all that is left is the driver. Profiling is kept to its own method. */
@State(Scope.Benchmark)
@Question("What does a launch cost, alone and in a batch? What does profiling add?")
@Case(from = QUICK)
// Java's own share of a short launch shows until it has been compiled.
@Warmup(iterations = 2, time = 100, timeUnit = TimeUnit.MILLISECONDS)
public class KernelLaunch {
  private static final int BATCH = 1000;
  private static final String QUEUED_TO_START = "queuedToStart";
  private static final String DEVICE_TIME = "device";

  private Kernel count;
  private DirectQueue plain;

  /** The kernel that the benchmark methods launch. */
  private Kernel launched;

  @Setup
  public void prepare(Device device, BenchmarkParams benchmark) {
    if (benchmark.getBenchmark().endsWith(".profiled") && !device.canProfile()) {
      throw CaseFailure.unsupported("the device has no profiling queues");
    }
    count = device.kernel("count").over(1, 1);
    launched = device.kernel("empty").over(1, 1);
    plain = new DirectQueue(device.newQueue(0));
  }

  @Benchmark
  @Metric(name = SCORE, means = "enqueue and finish, on a queue without profiling")
  public void roundTrip() {
    plain.launchOneItem(launched);
    plain.finish();
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  @Metric(name = SCORE, means = "one launch of " + BATCH + " that share a finish")
  public void batched() {
    for (int launch = 0; launch < BATCH; launch++) {
      plain.launchOneItem(launched);
    }
    plain.finish();
  }

  @Benchmark
  @Metric(name = SCORE, means = "enqueue and finish, on a profiling queue with an event")
  @Metric(name = QUEUED_TO_START, means = "from enqueue to start", from = DEVICE, margin = 0.05)
  @Metric(name = DEVICE_TIME, means = "from start to end of the empty kernel", from = DEVICE)
  public void profiled(Metrics metrics) {
    metrics.timed(
        launched,
        timing -> {
          metrics.addNanos(QUEUED_TO_START, timing.queuedNanos());
          metrics.addNanos(DEVICE_TIME, timing.deviceNanos());
        });
  }

  /** An empty kernel leaves no trace, so a sibling that counts takes the same three paths. */
  @TearDown
  public void verify(Device device) {
    Buffer counter = device.buffer(Integer.BYTES);
    int step = Noise.fresh().seed();
    counter.fill(Buffer.POISON);
    launched = count.args(counter, step);
    roundTrip();
    batched();
    device.queue().time(launched);
    counter.expect("the launch count", 0, 1, at -> Buffer.POISON + (BATCH + 2) * step);
    device.verified("a counting kernel, launched the same way on the same queue");
  }
}

package org.clgauge.bench;

import static org.clgauge.api.Case.Profile.FULL;
import static org.clgauge.api.Case.Profile.QUICK;
import static org.clgauge.api.Case.Profile.STANDARD;
import static org.clgauge.api.Meaning.Role.CHOICE;
import static org.clgauge.api.Metric.SCORE;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Semaphore;
import org.clgauge.api.Buffer;
import org.clgauge.api.Case;
import org.clgauge.api.ClException;
import org.clgauge.api.Device;
import org.clgauge.api.Meaning;
import org.clgauge.api.Metric;
import org.clgauge.api.Metrics;
import org.clgauge.api.Needs;
import org.clgauge.api.Question;
import org.clgauge.api.Queue;
import org.clgauge.bench.spin.Spinner;
import org.clgauge.bench.support.Choices;
import org.clgauge.bench.support.JitTime;
import org.jocl.CL;
import org.jocl.cl_event;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A driver may spin on a thread of its own, so the whole process's time is counted, apart from that
 * of Java's compiler.
 */
@State(Scope.Benchmark)
@Question("What does waiting for a kernel cost the host?")
@Case(from = QUICK, params = "wait=finish")
@Case(from = STANDARD, params = "wait=blockingRead,callback")
@Case(from = FULL, params = "wait=event")
// Other cases leave threads and garbage behind, whose CPU time would be counted. On NVIDIA's
// driver,
// the thread that delivers callbacks goes on spinning during the next case.
@Needs(freshProcess = true)
public class HostWait {
  private static final String CPU = "cpu";
  private static final String WAKE_UP = "wakeUp";
  private static final long KERNEL_NANOS = 30_000_000;

  @Param({"finish", "event", "blockingRead", "callback"})
  @Meaning(
      role = CHOICE,
      is = "clFinish, clWaitForEvents, a blocking read of one word, or an event's callback")
  public String wait;

  enum Wait {
    FINISH,
    EVENT,
    BLOCKING_READ,
    CALLBACK
  }

  private final OperatingSystemMXBean system =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private Device device;
  private Wait way;
  private Queue queue;
  private Spinner spinner;
  private Buffer output;
  private JitTime jitBefore = JitTime.now();

  @Setup
  public void prepare(Device device) {
    way = Choices.parse(Wait.class, wait);
    this.device = device;
    queue = device.queue();
    spinner = new Spinner(device, 1, 1);
    output = spinner.newOutput();
    // Java compiles code only once it has run often, so the fork practises on short waits.
    for (long start = System.nanoTime(); System.nanoTime() - start < KERNEL_NANOS; ) {
      idle(new Metrics());
    }
    spinner.calibrate(KERNEL_NANOS);
    if (device.isCpu()) {
      device.note(CPU, "includes the one core that runs the kernel");
    }
  }

  @Setup(Level.Invocation)
  public void readJitTime() {
    jitBefore = JitTime.now();
  }

  @Benchmark
  @Metric(name = SCORE, means = "launching and waiting for a kernel calibrated to 30 ms")
  @Metric(
      name = CPU,
      means = "the share of one core that the process burns meanwhile",
      unit = "cores",
      margin = 0.25,
      headline = true)
  @Metric(
      name = WAKE_UP,
      means = "the wait less the kernel: its launch, and waking the host",
      judged = false)
  public void idle(Metrics metrics) {
    spinner.reseed();
    long cpuBefore = system.getProcessCpuTime();
    Queue.Timing timing =
        queue.time(
            event -> {
              spinner.launch(queue, output, event);
              await(event);
            });
    long processNanos = system.getProcessCpuTime() - cpuBefore;
    metrics.afterwards(
        () -> {
          long cpuNanos = Math.max(0, processNanos - JitTime.now().nanosSince(jitBefore));
          metrics.ratio(CPU, (double) cpuNanos, (double) timing.hostNanos());
        });
    metrics.addNanos(WAKE_UP, timing.overheadNanos());
  }

  private void await(cl_event event) {
    switch (way) {
      case FINISH -> queue.finish();
      case EVENT ->
          ClException.check(CL.clWaitForEvents(1, new cl_event[] {event}), "clWaitForEvents");
      case BLOCKING_READ -> output.readWords(0, 1);
      case CALLBACK -> {
        Semaphore done = new Semaphore(0);
        ClException.check(
            CL.clSetEventCallback(
                event, CL.CL_COMPLETE, (ended, status, data) -> done.release(), null),
            "clSetEventCallback");
        queue.flush();
        done.acquireUninterruptibly();
      }
    }
  }

  @TearDown
  public void verify() {
    spinner.expectIn(output);
    device.verified("the last kernel's output, by the host");
  }
}

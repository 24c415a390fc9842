package org.clgauge.bench;

import static org.clgauge.api.Case.Profile.FULL;
import static org.clgauge.api.Case.Profile.STANDARD;
import static org.clgauge.api.Meaning.Role.SIZE;
import static org.clgauge.api.Metric.SCORE;
import static org.clgauge.api.Metric.Source.DEVICE;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import org.clgauge.api.Buffer;
import org.clgauge.api.Case;
import org.clgauge.api.CaseFailure;
import org.clgauge.api.Device;
import org.clgauge.api.Kernel;
import org.clgauge.api.Meaning;
import org.clgauge.api.Metric;
import org.clgauge.api.Metrics;
import org.clgauge.api.Needs;
import org.clgauge.api.Program;
import org.clgauge.api.Question;
import org.jocl.CL;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Each load needs the one before it, and the order is random, so nothing can fetch ahead. */
@State(Scope.Benchmark)
@Question("How long does one load take, and how large are the caches?")
@Case(from = STANDARD, params = "size=16KiB,64KiB,1MiB,16MiB,128MiB,1GiB")
@Case(
    from = FULL,
    params = "size=4KiB,8KiB,32KiB,128KiB,256KiB,512KiB,2MiB,4MiB,8MiB,32MiB,64MiB,256MiB,512MiB")
@Needs(buffers = 2)
// Iterations agree so closely that more would not narrow the interval.
@Measurement(iterations = 3)
public class MemoryLatency {
  private static final String LATENCY = "latency";

  /** No two links share a cache line. */
  private static final int LINK_BYTES = 128;

  /** Enough to outweigh the first lap, which finds a GPU's first cache empty. */
  private static final int LOADS = 100_003;

  @Param("1MiB")
  @Meaning(role = SIZE, is = "the memory that the cycle runs through", multipleOf = LINK_BYTES)
  public String size;

  private int[] order;
  private Buffer walker;
  private Kernel chase;
  private long launches;

  @Setup
  public void prepare(Device device) {
    long bytes = Device.bytes(size);
    if (bytes > 16L << 30) {
      throw CaseFailure.unsupported("a link of 32 bits reaches no further than 16 GiB");
    }
    order = shuffled((int) (bytes / LINK_BYTES));
    Program program =
        device.program(
            Program.source(MemoryLatency.class), "-DLINK_WORDS=" + LINK_BYTES / Integer.BYTES);
    Buffer links = device.buffer(bytes);
    ByteBuffer host = device.hostBuffer((long) order.length * Integer.BYTES);
    host.asIntBuffer().put(order);
    try (Buffer visits = device.buffer(CL.CL_MEM_COPY_HOST_PTR, host.capacity(), host)) {
      Kernel link = program.kernel("link").args(links, visits, order.length);
      device.queue().run(link.covering(order.length));
    }
    walker = device.buffer(2L * Integer.BYTES);
    walker.fill(0);
    chase = program.kernel("chase").args(links, walker, LOADS).over(1, 1);
  }

  /** The order in which the links are visited, from link 0. */
  private static int[] shuffled(int count) {
    int[] order = new int[count];
    SplittableRandom random = new SplittableRandom();
    for (int next = 1; next < count; next++) {
      int other = random.nextInt(1, next + 1);
      order[next] = order[other];
      order[other] = next;
    }
    return order;
  }

  @Benchmark
  @OperationsPerInvocation(LOADS)
  @Metric(name = SCORE, means = "one load, by the host's clock")
  @Metric(
      name = LATENCY,
      means = "one load, by one work-item",
      unit = "ns",
      from = DEVICE,
      headline = true)
  public void chase(Device device, Metrics metrics) {
    metrics.ratio(LATENCY, device.queue().time(chase).nanos(), LOADS);
    launches++;
  }

  @TearDown
  public void verify(Device device) {
    int place = order[(int) (launches * LOADS % order.length)] * (LINK_BYTES / Integer.BYTES);
    walker.expect("the walk's end", 0, 2, word -> word == 0 ? place : (int) launches);
    device.verified("where all launches together ended on the cycle, by the host");
  }
}

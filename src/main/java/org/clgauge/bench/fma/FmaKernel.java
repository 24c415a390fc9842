package org.clgauge.bench.fma;

import static org.clgauge.measure.tune.Tuner.setting;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.clgauge.cl.Buffer;
import org.clgauge.cl.Context;
import org.clgauge.cl.HostBytes;
import org.clgauge.cl.Kernel;
import org.clgauge.cl.Program;
import org.clgauge.cl.Queue;
import org.clgauge.cl.Range;
import org.clgauge.cl.Resource;
import org.clgauge.declare.link.CaseFailure;
import org.clgauge.measure.Evidence;
import org.clgauge.measure.OpenDevice;
import org.clgauge.measure.Stopwatch;
import org.clgauge.measure.verify.Noise;
import org.clgauge.measure.verify.Parallel;
import org.jocl.CL;

/**
 * The multiply-add kernel in one shape. Its lanes start from a few random pairs in turn, so the
 * host can check millions of results by following only those.
 */
public final class FmaKernel implements Resource {
  static final String WIDTH = "vectorWidth";
  static final String PAIRS = "vectorPairsPerItem";
  static final String GROUP = "groupSize";

  /** Multiply-adds of single lanes in the unrolled loop body, at least. */
  static final String BODY = "loopBody";

  /** Work-groups per compute unit until the device is full, and then rounds of the loop as well. */
  static final String WORK = "work";

  /** A prime, so that no two lanes of a vector agree. */
  private static final int STARTS = 17;

  private static final int MOST_ITEMS_PER_GPU_UNIT = 2048;
  private static final int MOST_GROUPS_PER_CPU_UNIT = 32;

  private final Arithmetic type;
  private final Queue queue;
  private final Stopwatch stopwatch;
  private final Program program;
  private final Kernel kernel;
  private final Buffer starts;
  private final Buffer results;
  private final long[] startBits = new long[2 * STARTS];
  private final int group;
  private final int lanes;
  private final int stepsPerRound;
  private final int units;
  private final int mostGroupsPerUnit;
  private long items;
  private int rounds;

  public FmaKernel(OpenDevice device, Arithmetic type, Map<String, Integer> shape) {
    this.type = type;
    queue = device.queue();
    stopwatch = new Stopwatch(device);
    group = setting(shape, GROUP);
    lanes = setting(shape, WIDTH) * setting(shape, PAIRS);
    stepsPerRound = Math.max(1, setting(shape, BODY) / (2 * lanes));
    units = device.limits().computeUnits();
    mostGroupsPerUnit =
        device.described().gpu()
            ? Math.max(1, MOST_ITEMS_PER_GPU_UNIT / group)
            : MOST_GROUPS_PER_CPU_UNIT;
    String options =
        "-DIS_%s -DUNADVERTISED=%d -DFLOATING=%d -DSCALAR=%s -DWIDTH=%d -DPAIRS=%d -DSTEPS=%d -DSTARTS=%d"
            .formatted(
                type,
                type.isAdvertisedBy(device.described()) ? 0 : 1,
                type.isFloatingPoint() ? 1 : 0,
                type.kernelType,
                setting(shape, WIDTH),
                setting(shape, PAIRS),
                stepsPerRound,
                STARTS);
    program = device.context().build(OpenDevice.source(FmaKernel.class), options);
    kernel = program.kernel("multiplyAdd");
    starts = upload(device.context());
    results = device.context().buffer(2L * units * mostGroupsPerUnit * group * lanes * type.bytes);
    kernel.args(starts, results);
    setWork(shape.getOrDefault(WORK, 1));
    Evidence.progress();
  }

  /** The starting pairs, and after them the addend twice. */
  private Buffer upload(Context context) {
    Random random = new Random();
    Arrays.setAll(startBits, index -> type.randomStart(random));
    ByteBuffer host = HostBytes.allocate((startBits.length + 2L) * type.bytes);
    Arrays.stream(startBits).forEach(bits -> type.put(host, bits));
    type.put(host, type.addend());
    type.put(host, type.addend());
    return context.buffer(CL.CL_MEM_COPY_HOST_PTR, host.capacity(), host.rewind());
  }

  boolean canRun() {
    return queue.tryRun(kernel, Range.of(group, group));
  }

  void setWork(int work) {
    int groupsPerUnit = Math.min(work, mostGroupsPerUnit);
    items = (long) units * groupsPerUnit * group;
    rounds = work / groupsPerUnit;
    kernel.arg(2, rounds);
  }

  public double multiplyAdds() {
    return 2.0 * items * lanes * stepsPerRound * rounds;
  }

  public void poison() {
    queue.fill(results, Noise.POISON);
  }

  public Stopwatch.Lap run() {
    return stopwatch.run(kernel, Range.of(items, group));
  }

  public void verify() {
    long steps = (long) rounds * stepsPerRound;
    List<long[]> ends =
        Parallel.range(STARTS)
            .mapToInt(Math::toIntExact)
            .mapToObj(pair -> type.after(startBits[2 * pair], startBits[2 * pair + 1], steps))
            .toList();
    long pairs = items * lanes;
    for (int member = 0; member < 2; member++) {
      ByteBuffer actual =
          ByteBuffer.allocate(Math.toIntExact(pairs * type.bytes)).order(ByteOrder.nativeOrder());
      queue.read(results, member * pairs * type.bytes, actual);
      for (int lane = 0; lane < pairs; lane++) {
        long bits = type.get(actual);
        long expected = ends.get(lane % STARTS)[member];
        if (!type.agree(bits, expected)) {
          throw CaseFailure.wrongResult(
              "after %d steps, lane %d is 0x%x, expected 0x%x"
                  .formatted(steps, lane, bits, expected));
        }
      }
    }
  }

  @Override
  public void close() {
    List.of(kernel, program, starts, results).forEach(Resource::close);
  }
}

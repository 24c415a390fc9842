package org.clgauge.bench.stream;

import static org.clgauge.measure.tune.Tuner.setting;

import java.util.Arrays;
import java.util.Map;
import org.clgauge.cl.Buffer;
import org.clgauge.cl.Kernel;
import org.clgauge.cl.Program;
import org.clgauge.cl.Queue;
import org.clgauge.cl.Range;
import org.clgauge.cl.Resource;
import org.clgauge.declare.Tuned;
import org.clgauge.measure.Calibration;
import org.clgauge.measure.Evidence;
import org.clgauge.measure.OpenDevice;
import org.clgauge.measure.Stopwatch;
import org.clgauge.measure.verify.Expected;
import org.clgauge.measure.verify.Noise;
import org.clgauge.measure.verify.NoiseKernels;
import org.clgauge.measure.verify.Scales;
import org.clgauge.measure.verify.Words;

/** One bandwidth kernel in one shape, on its data. A work-group takes one block of the arrays. */
public final class StreamKernel implements Resource {
  static final String WIDTH = "vectorWidth";
  static final String ITEMS = "vectorsPerItem";
  static final String GROUP = "groupSize";

  /** 1 where a work-item's vectors follow each other, which suits CPUs; 0 where they interleave. */
  static final String CONTIGUOUS = "contiguous";

  /** 1 where each work-item hands in its own checksum; 0 where a group adds them up first. */
  static final String SUM_PER_ITEM = "sumPerItem";

  /** Small arrays are gone through many times in one launch, or its start would be all one saw. */
  static final String PASSES = Tuned.OPERATIONS;

  /** A slow device gets its pass in several launches, so that none trips a display's watchdog. */
  static final String PARTS = "launchesPerPass";

  private final StreamData data;
  private final Queue queue;
  private final Stopwatch stopwatch;
  private final Program program;
  private final Kernel kernel;
  private final Buffer output;
  private final int group;
  private final int passes;
  private final int parts;
  private final long blocks;
  private final Scales scales = new Scales();
  private int token = Noise.fresh().seed();

  public StreamKernel(OpenDevice device, StreamData data, int stride, Map<String, Integer> shape) {
    this.data = data;
    queue = device.queue();
    stopwatch = new Stopwatch(device);
    group = setting(shape, GROUP);
    passes = setting(shape, PASSES);
    blocks = data.bytes() / blockBytes(shape);
    parts = (int) Math.min(blocks, setting(shape, PARTS));
    program =
        device
            .context()
            .build(
                Noise.source() + OpenDevice.source(StreamKernel.class),
                options(data, stride, shape));
    kernel = program.kernel(data.access.kernelName());
    output =
        data.output != null
            ? data.output
            : device
                .context()
                .buffer(
                    blocks
                        * rows()
                        * (setting(shape, SUM_PER_ITEM) == 1 ? group : 1)
                        * Integer.BYTES);
    kernel.args(0, token, scales.last(), output);
    for (int input = 0; input < data.inputs.size(); input++) {
      kernel.arg(4 + input, data.inputs.get(input));
    }
    if (data.access == Access.LOCAL) {
      kernel.arg(5, passes).arg(6, blockBytes(shape) * stride, null);
    }
    Evidence.progress();
  }

  static long blockBytes(Map<String, Integer> shape) {
    return (long) setting(shape, GROUP)
        * setting(shape, ITEMS)
        * setting(shape, WIDTH)
        * Integer.BYTES;
  }

  private static String options(StreamData data, int stride, Map<String, Integer> shape) {
    int width = setting(shape, WIDTH);
    String lanes = width == 1 ? "" : Integer.toString(width);
    return "-D%s -DWIDTH=%d -DUINTS=uint%s -DFLOATS=float%s -DITEMS=%d -DCONTIGUOUS=%d -DSUM_PER_ITEM=%d -DSTRIDE=%d -DROWS=%dUL -DIMAGE_WIDTH=%d"
        .formatted(
            data.access,
            width,
            lanes,
            lanes,
            setting(shape, ITEMS),
            setting(shape, CONTIGUOUS),
            setting(shape, SUM_PER_ITEM),
            stride,
            data.bytes() / Integer.BYTES / width / stride,
            data.imageWidth);
  }

  /** Passes are the rows of a two-dimensional launch; only local memory loops in the kernel. */
  private int rows() {
    return data.access == Access.LOCAL ? 1 : passes;
  }

  boolean canRun() {
    return queue.tryRun(kernel.arg(0, 0), rangeOf(1));
  }

  /** Those read plus those written, by one call of {@link #run}. */
  public double bytesMoved() {
    return (double) data.bytes() * passes * (data.access.inputs + (data.access.writes ? 1 : 0));
  }

  public void poison() {
    queue.fill(output, Noise.POISON);
  }

  /** Makes all passes, and returns the device's time in nanoseconds. */
  public long run() {
    token += 2;
    kernel.arg(1, data.zeros && data.access.writes ? 0 : token).arg(2, scales.next());
    long nanos = 0;
    for (int part = 0; part < parts; part++) {
      nanos += launch(blocks * part / parts, blocks * (part + 1) / parts).deviceNanos();
    }
    return nanos;
  }

  /** A guess at the time of a whole {@link #run}, from a small piece of it. */
  long estimateNanos() {
    long piece = Math.max(1, blocks / 64);
    return Calibration.bestOf(() -> launch(0, piece).hostNanos()) * blocks / piece;
  }

  private Stopwatch.Lap launch(long firstBlock, long endBlock) {
    return stopwatch.run(kernel.arg(0, (int) firstBlock), rangeOf(endBlock - firstBlock));
  }

  private Range rangeOf(long groups) {
    return new Range(new long[] {groups * group, rows()}, new long[] {group, 1});
  }

  /** Checks the last run, and says how. */
  public String verify() {
    String what = data.access.kernelName();
    switch (data.access) {
      case WRITE ->
          data.noise.expect(
              what, output, Expected.copyOf(data.zeros ? Noise.ZEROS : new Noise(token)));
      case COPY -> data.noise.expect(what, output, Expected.copyOf(data.contents.get(0)));
      case TRIAD ->
          data.noise.expect(
              what,
              output,
              new Expected(scales.last(), data.contents.get(1), data.contents.get(0)));
      case READ, LOCAL, IMAGE -> {
        int[] sums = queue.readWords(output, 0, Math.toIntExact(output.words()));
        int expected =
            passes * data.contents.get(0).sum(data.bytes() / Integer.BYTES) + sums.length * token;
        Words.expect(
            "the sum of all that " + what + " read", 0, Arrays.stream(sums).sum(), expected);
        return "the sum of every word that the last launch read, by the host";
      }
    }
    return "the last launch's output: " + NoiseKernels.METHOD;
  }

  @Override
  public void close() {
    kernel.close();
    program.close();
    if (data.output == null) {
      output.close();
    }
  }
}

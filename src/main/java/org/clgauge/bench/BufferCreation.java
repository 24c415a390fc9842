package org.clgauge.bench;

import static org.clgauge.api.Case.Profile.FULL;
import static org.clgauge.api.Case.Profile.QUICK;
import static org.clgauge.api.Case.Profile.STANDARD;
import static org.clgauge.api.Meaning.Role.CHOICE;
import static org.clgauge.api.Meaning.Role.SIZE;
import static org.clgauge.api.Metric.SCORE;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.clgauge.api.Buffer;
import org.clgauge.api.Case;
import org.clgauge.api.CaseFailure;
import org.clgauge.api.ClException;
import org.clgauge.api.Device;
import org.clgauge.api.Kernel;
import org.clgauge.api.Meaning;
import org.clgauge.api.Metric;
import org.clgauge.api.Metrics;
import org.clgauge.api.Needs;
import org.clgauge.api.Noise;
import org.clgauge.api.Question;
import org.clgauge.api.Queue;
import org.clgauge.api.internal.Transcript;
import org.clgauge.bench.support.Choices;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Drivers allocate lazily, so creation alone looks free: the first kernel pays. */
@State(Scope.Benchmark)
@Question("What does a new buffer cost, and who pays?")
@Case(
    from = QUICK,
    params = {"size=64MiB", "kind=device"})
@Case(
    from = STANDARD,
    params = {"size=1MiB,1GiB", "kind=device"})
@Case(
    from = STANDARD,
    params = {"size=64MiB", "kind=allocHostPtr,useHostPtr,copyHostPtr"})
@Case(
    from = FULL,
    params = {
      "size=4KiB,64KiB,1MiB,16MiB,64MiB,256MiB,1GiB",
      "kind=device,allocHostPtr,useHostPtr,copyHostPtr"
    })
@Needs(buffers = 1, hostCopies = 1)
// Forks differ far more than iterations do, so more would hardly narrow the interval.
@Measurement(iterations = 3)
public class BufferCreation {
  private static final String CREATE = "create";
  private static final String FIRST_USE = "firstUse";
  private static final String SECOND_USE = "secondUse";
  private static final String RELEASE = "release";

  /** Processes fall into two modes this far apart, depending on their address-space layout. */
  private static final double MODES = 0.20;

  /** About half the rate at which NVIDIA's driver makes released memory ready for use again. */
  private static final long RECLAIMED_BYTES_PER_NANO = 240;

  private static final int PAGE_WORDS = 1024;
  private static final int READ_BACK_WORDS = 1024 * PAGE_WORDS;

  @Param("64MiB")
  @Meaning(role = SIZE, is = "the buffer", multipleOf = Integer.BYTES)
  public String size;

  @Param({"device", "allocHostPtr", "useHostPtr", "copyHostPtr"})
  @Meaning(role = CHOICE, is = "no host flag, or the CL_MEM_…_HOST_PTR flag of that name")
  public String kind;

  enum Kind {
    DEVICE(0),
    ALLOC_HOST_PTR(CL.CL_MEM_ALLOC_HOST_PTR),
    USE_HOST_PTR(CL.CL_MEM_USE_HOST_PTR),
    COPY_HOST_PTR(CL.CL_MEM_COPY_HOST_PTR);

    final long flags;

    Kind(long flags) {
      this.flags = flags;
    }
  }

  private final Noise hostData = Noise.fresh();
  private @Nullable ByteBuffer host;
  private long flags;
  private long bytes;
  private boolean sharesMemory;
  private Device device;
  private Queue queue;
  private Kernel touch;
  private long nextStart = System.nanoTime();
  private final int[] code = new int[1];

  @Setup
  public void prepare(Device device) {
    bytes = Device.bytes(size);
    Kind chosen = Choices.parse(Kind.class, kind);
    this.device = device;
    sharesMemory = device.usesHostMemory();
    flags = CL.CL_MEM_READ_WRITE | chosen.flags;
    if (chosen == Kind.USE_HOST_PTR || chosen == Kind.COPY_HOST_PTR) {
      host = device.hostBuffer(bytes);
      hostData.fill(host);
    }
    queue = device.newQueue(0);
    long words = bytes / Integer.BYTES;
    touch = device.kernel("touchPages").arg(1, words).arg(2, Noise.fresh().seed());
    touch.covering((words + PAGE_WORDS - 1) / PAGE_WORDS);
  }

  /**
   * A loop without pauses soon outruns the driver, and then measures how fast that reclaims earlier
   * buffers. The wait is busy, since a core that has slept is slow for a while.
   */
  @Setup(Level.Invocation)
  public void letTheDriverCatchUp() {
    while (System.nanoTime() - nextStart < 0) {
      Thread.onSpinWait();
    }
    nextStart = System.nanoTime() + (sharesMemory ? 0 : bytes / RECLAIMED_BYTES_PER_NANO);
  }

  @Benchmark
  @Metric(name = SCORE, means = "all four phases", margin = MODES)
  @Metric(name = CREATE, means = "clCreateBuffer", phase = true, margin = MODES)
  @Metric(name = FIRST_USE, means = "a kernel that writes every page", phase = true, margin = MODES)
  @Metric(name = SECOND_USE, means = "the same again", phase = true, margin = MODES)
  @Metric(name = RELEASE, means = "clReleaseMemObject", phase = true, margin = MODES)
  public void lifecycle(Metrics metrics) {
    cl_mem buffer = metrics.time(CREATE, this::create);
    metrics.time(FIRST_USE, () -> use(buffer));
    metrics.time(SECOND_USE, () -> use(buffer));
    metrics.time(RELEASE, () -> release(buffer));
  }

  /** It calls JOCL directly, since the call can take less time than the library's bookkeeping. */
  private cl_mem create() {
    Transcript.current().newBuffer(flags, bytes, host);
    Pointer pointer = host == null ? null : Pointer.to(host);
    cl_mem buffer = CL.clCreateBuffer(device.context(), flags, bytes, pointer, code);
    ClException.check(code[0], "clCreateBuffer");
    Transcript.current().created(buffer);
    return buffer;
  }

  private void use(cl_mem buffer) {
    queue.run(touch.arg(0, buffer));
  }

  private static void release(cl_mem buffer) {
    Transcript.current().release(buffer);
    ClException.check(CL.clReleaseMemObject(buffer), "clReleaseMemObject");
  }

  /** The timed buffers are gone, so one more goes the same way and is read back. */
  @TearDown
  public void verify() {
    try (Buffer buffer = device.buffer(flags, bytes, host)) {
      for (String use : List.of(FIRST_USE, SECOND_USE)) {
        int token = Noise.fresh().seed();
        touch.arg(2, token);
        use(buffer.handle());
        expectPages(use, buffer, token);
      }
    }
    device.verified("every page of one more buffer, read back after each use");
  }

  private void transcribePages(String use, Buffer buffer, int token) {
    Transcript transcript = Transcript.current();
    Transcript.Rule onePerPage = new Transcript.Stride(PAGE_WORDS);
    long pages = (buffer.words() + PAGE_WORDS - 1) / PAGE_WORDS;
    transcript.expect(
        use, buffer.handle(), Transcript.Type.UINT, 0, pages, page -> token + page, onePerPage);
    if (host != null) {
      transcript.expect(
          "the host's data",
          buffer.handle(),
          Transcript.Type.UINT,
          1,
          buffer.words() / PAGE_WORDS,
          at -> hostData.word((at - 1) * PAGE_WORDS + 1),
          onePerPage);
    }
  }

  private void expectPages(String use, Buffer buffer, int token) {
    transcribePages(use, buffer, token);
    ByteBuffer window = device.hostBuffer((long) READ_BACK_WORDS * Integer.BYTES);
    IntBuffer words = window.asIntBuffer();
    for (long first = 0; first < buffer.words(); first += READ_BACK_WORDS) {
      int count = (int) Math.min(READ_BACK_WORDS, buffer.words() - first);
      buffer.read(first * Integer.BYTES, window.slice(0, count * Integer.BYTES));
      for (int at = 0; at < count; at += PAGE_WORDS) {
        CaseFailure.expectWord(
            use, first + at, words.get(at), token + (int) ((first + at) / PAGE_WORDS));
        if (host != null && at + 1 < count) {
          CaseFailure.expectWord(
              "the host's data", first + at + 1, words.get(at + 1), hostData.word(first + at + 1));
        }
      }
    }
  }
}

package org.clgauge.bench;

import static java.util.Objects.requireNonNull;
import static org.clgauge.api.Case.Profile.FULL;
import static org.clgauge.api.Case.Profile.QUICK;
import static org.clgauge.api.Case.Profile.STANDARD;
import static org.clgauge.api.Meaning.Role.CHOICE;
import static org.clgauge.api.Metric.SCORE;
import static org.clgauge.api.Metric.Source.DEVICE;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.clgauge.api.Case;
import org.clgauge.api.Device;
import org.clgauge.api.Kernel;
import org.clgauge.api.Meaning;
import org.clgauge.api.Metric;
import org.clgauge.api.Metrics;
import org.clgauge.api.Needs;
import org.clgauge.api.Program;
import org.clgauge.api.Question;
import org.clgauge.bench.build.Pricing;
import org.clgauge.bench.support.Choices;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** Drivers put off code generation until the first launch, so a build alone looks too cheap. */
@State(Scope.Benchmark)
@Question("How long from a program to its first result?")
@Case(from = QUICK, params = "from=source")
@Case(from = STANDARD, params = "from=cachedSource,binary")
@Case(
    from = FULL,
    params = {"from=source,cachedSource,binary", "options=-cl-opt-disable,-cl-fast-relaxed-math"})
@Needs(ownProcess = true, scratchCaches = true)
// One cold build outlasts an iteration, so their number decides how long a fork takes.
@Warmup(iterations = 1, time = 60, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 60, timeUnit = TimeUnit.MILLISECONDS)
public class ProgramBuild {
  private static final String BUILD = "build";
  private static final String CREATE_KERNEL = "createKernel";
  private static final String FIRST_LAUNCH = "firstLaunch";
  private static final String DEVICE_TIME = "device";
  private static final String DEFAULT = "default";

  @Param({"source", "cachedSource", "binary"})
  @Meaning(role = CHOICE, is = "source that no cache has seen, source built before, or a binary")
  public String from;

  @Param({DEFAULT, "-cl-opt-disable", "-cl-fast-relaxed-math"})
  @Meaning(role = CHOICE, is = "the compiler's options")
  public String options;

  private enum Origin {
    SOURCE,
    CACHED_SOURCE,
    BINARY
  }

  private final String body = Program.source(ProgramBuild.class);
  private Origin origin;
  private Device device;
  private Pricing pricing;
  private int salt;
  private String source = "";
  private byte[] binary = new byte[0];
  private @Nullable Program program;
  private @Nullable Kernel kernel;

  @Setup
  public void prepare(Device device) {
    origin = Choices.parse(Origin.class, from);
    this.device = device;
    pricing = new Pricing(device);
    if (origin != Origin.SOURCE) {
      renewSource();
      try (Program first = device.compile(source, flags());
          Kernel warming = first.kernel(Pricing.KERNEL)) {
        device.queue().run(pricing.bind(warming));
        binary = origin == Origin.BINARY ? first.binary() : binary;
      }
      device.progress();
    }
  }

  @Setup(Level.Invocation)
  public void reset(IterationParams iteration) {
    if (origin == Origin.SOURCE) {
      renewSource();
      // A part of the program is enough to load the compiler.
      source = iteration.getType() == IterationType.WARMUP ? "#define WARM_UP\n" + source : source;
    }
    pricing.poison();
  }

  /** A new comment does not defeat a compile cache; a constant that reaches the output does. */
  private void renewSource() {
    salt = ThreadLocalRandom.current().nextInt();
    source = "#define SALT " + Integer.toUnsignedString(salt) + "u\n" + body;
  }

  private String flags() {
    return options.equals(DEFAULT) ? "" : options;
  }

  @Benchmark
  @Metric(name = SCORE, means = "from the source or binary to the end of the first launch")
  @Metric(name = BUILD, means = "create and build the program", phase = true)
  @Metric(name = CREATE_KERNEL, means = "create the kernel", phase = true)
  @Metric(name = FIRST_LAUNCH, means = "set the arguments, launch and finish", phase = true)
  @Metric(name = DEVICE_TIME, means = "a second launch of the kernel, by its event", from = DEVICE)
  public void firstResult(Metrics metrics) {
    Program built =
        metrics.time(
            BUILD,
            () ->
                origin == Origin.BINARY
                    ? device.load(binary, flags())
                    : device.compile(source, flags()));
    program = built;
    Kernel created = metrics.time(CREATE_KERNEL, () -> built.kernel(Pricing.KERNEL));
    kernel = created;
    metrics.time(FIRST_LAUNCH, () -> device.queue().run(pricing.bind(created)));
  }

  @TearDown(Level.Invocation)
  public void checkAndRelease(Metrics metrics) {
    try (Program built = requireNonNull(program);
        Kernel created = requireNonNull(kernel)) {
      pricing.expect(salt);
      metrics.addNanos(DEVICE_TIME, device.queue().time(created).deviceNanos());
    }
  }

  @TearDown
  public void verified() {
    device.verified("every first launch's output, against the host's prices");
  }
}

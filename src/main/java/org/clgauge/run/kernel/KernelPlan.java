package org.clgauge.run.kernel;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.clgauge.declare.link.Parcel;
import org.clgauge.declare.link.Request;
import org.clgauge.declare.spec.Inspection;
import org.clgauge.declare.spec.Reference;
import org.clgauge.declare.spec.Trial;
import org.clgauge.declare.spec.Variant;
import org.clgauge.model.BadInputException;
import org.clgauge.model.catalogue.BenchmarkInfo;
import org.clgauge.model.catalogue.ParamInfo;
import org.clgauge.run.device.Target;
import org.clgauge.run.plan.BenchmarkSpec;
import org.clgauge.run.plan.Catalogue;
import org.clgauge.run.plan.JmhFlags;
import org.clgauge.run.plan.PlannedCase;
import org.clgauge.run.plan.Planner;
import org.clgauge.run.plan.Timing;
import org.clgauge.run.process.ChildJvm;
import org.clgauge.run.process.Ending;
import org.clgauge.run.process.Workspace;

/** Turns a spec's variants into the cases of an ordinary run. */
public final class KernelPlan {
  public static final String BENCHMARK = "org.clgauge.bench.UserKernel.launch";

  private static final String INSPECT = "org.clgauge.child.Inspect";

  private final KernelSpec spec;
  private final Planner planner;
  private final BenchmarkSpec benchmark;

  public KernelPlan(KernelSpec spec, JmhFlags flags) {
    if (!flags.options().getIncludes().isEmpty() || !flags.options().getExcludes().isEmpty()) {
      throw new BadInputException(
          "a spec's variants are not chosen by a regex or by -e; give one spec, and edit its lists");
    }
    this.spec = spec;
    benchmark = withSweptKeys(spec);
    planner = new Planner(List.of(benchmark), flags);
  }

  private static BenchmarkSpec withSweptKeys(KernelSpec spec) {
    BenchmarkSpec plain =
        Catalogue.all().stream()
            .filter(benchmark -> benchmark.name().equals(BENCHMARK))
            .findFirst()
            .orElseThrow();
    List<ParamInfo> swept =
        spec.first().params().keySet().stream()
            .map(key -> new ParamInfo(key, ParamInfo.Role.VARIANT, "the spec's " + key, null))
            .toList();
    BenchmarkInfo info = plain.info();
    return new BenchmarkSpec(
        plain.entry(),
        plain.method(),
        new BenchmarkInfo(info.question(), info.headline(), swept, info.metrics()),
        List.of(),
        List.of());
  }

  /** The cases in the spec's order. Only those of {@link #cases} can be measured. */
  public List<PlannedCase> listing() {
    return plan(Timing.usual(1), variant -> Map.of());
  }

  /** The cases in the spec's order, so that the first variant runs first. */
  public List<PlannedCase> cases(Workspace workspace, Timing usual, Reference reference) {
    return plan(
        usual,
        variant ->
            Parcel.pack(
                new Trial(
                    variant,
                    spec.variants().size() == 1,
                    reference.folder().toString(),
                    spec.seed(),
                    spec.bytes(),
                    spec.operations(),
                    spec.coldCache()),
                workspace.newFolder("variant")));
  }

  private List<PlannedCase> plan(Timing usual, Function<Variant, Map<String, String>> given) {
    return planner.finish(
        spec.variants().stream()
            .flatMap(
                one -> planner.casesOf(benchmark, one.params(), usual, given.apply(one)).stream())
            .toList());
  }

  /** Refuses a spec whose kernels or arguments are not those that the device's compiler sees. */
  public static void inspect(
      KernelSpec spec, Workspace workspace, Target target, Consumer<String> warn) {
    Map<String, String> given =
        Parcel.pack(new Inspection(spec.variants()), workspace.newFolder("inspection"));
    Request request = target.withCachesIn(workspace.caches()).request(given, Map.of());
    Ending ending = ChildJvm.runQuietly(workspace, request, INSPECT);
    if (ending instanceof Ending.Finished said) {
      for (Inspection.Mistake mistake : said.all(Inspection.Mistake.class)) {
        throw new BadInputException(spec.file() + ": " + mistake.text());
      }
    } else if (ending instanceof Ending.Lost lost) {
      warn.accept("the spec's arguments were not checked, as the compiler ended " + lost.status());
    }
  }
}

package org.clgauge.cli.measure;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.clgauge.cli.ExitCode;
import org.clgauge.declare.spec.Reference;
import org.clgauge.model.BadInputException;
import org.clgauge.run.device.Target;
import org.clgauge.run.kernel.KernelPlan;
import org.clgauge.run.kernel.KernelSpec;
import org.clgauge.run.kernel.SpecReader;
import org.clgauge.run.plan.JmhFlags;
import org.clgauge.run.plan.PlannedCase;
import org.clgauge.run.plan.Timing;
import org.clgauge.run.process.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "kernel",
    modelTransformer = JmhWords.class,
    description = {
      "Measures, checks and ranks the variants of your own kernel, as an ordinary run.",
      "Exits 1 when a variant failed or gave a wrong result, and 2 for a mistake in the spec."
    },
    footer = {
      RunOptions.JMH_FLAGS,
      "%nA spec:",
      "  source = \"saxpy.cl\"            # relative to the spec",
      "  kernel = \"saxpy\"",
      "  global = \"1048576\"             # or \"1024x1024\"",
      "  local = [\"64\", \"256\", \"auto\"]  # a list sweeps, as for the keys above",
      "  args = [",
      "    { type = \"float\", value = 2.0 },",
      "    { type = \"float[1048576]\", fill = \"random\" },",
      "    { type = \"float[1048576]\", fill = 1.0, output = true },",
      "  ]",
      "Other keys: options, bytes, operations, cache, seed, expect, tolerance.",
      "%nExample:",
      "  java -jar benchmarks.jar kernel docs/examples/matmul.toml"
    })
public final class KernelCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private RunOptions options;

  @Parameters(
      arity = "1..*",
      paramLabel = "SPEC.toml",
      hideParamSyntax = true,
      description = "The spec, among JMH's flags.")
  private List<String> words = new ArrayList<>();

  @Override
  public Integer call() {
    String file = specFile();
    List<String> rest = new ArrayList<>(words);
    rest.remove(file);
    JmhFlags flags = JmhFlags.parse(rest);
    KernelSpec kernel = SpecReader.read(Path.of(file));
    KernelPlan plan = new KernelPlan(kernel, flags);
    if (Listings.print(flags, plan.listing(), spec.commandLine().getOut())) {
      return ExitCode.DONE;
    }
    try (Sitting sitting = new Sitting(spec, options, flags)) {
      Workspace workspace = sitting.workspace();
      List<Target> targets = sitting.choose(options.children.env(), options.device);
      targets.forEach(target -> KernelPlan.inspect(kernel, workspace, target, sitting::warn));
      List<PlannedCase> cases =
          plan.cases(
              workspace,
              Timing.usual(options.profile().forks()),
              new Reference(workspace.newFolder("reference")));
      return sitting.summarise(sitting.measureEach(targets, cases));
    }
  }

  /** The word that JMH's parser takes for a regex. */
  private String specFile() {
    List<String> files = JmhFlags.parse(words).options().getIncludes();
    if (files.size() != 1) {
      throw new BadInputException(
          "kernel takes one spec, not " + files.size() + "; see 'clgauge kernel --help'");
    }
    return files.get(0);
  }
}

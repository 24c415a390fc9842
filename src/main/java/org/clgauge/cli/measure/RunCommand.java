package org.clgauge.cli.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.clgauge.cli.ExitCode;
import org.clgauge.declare.Profile;
import org.clgauge.run.device.Target;
import org.clgauge.run.plan.Catalogue;
import org.clgauge.run.plan.JmhFlags;
import org.clgauge.run.plan.PlannedCase;
import org.clgauge.run.plan.Planner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    modelTransformer = JmhWords.class,
    description = {
      "Measures, saves a run folder and prints its summary. This is the default command.",
      "Exits 1 when a case failed, and 3 when there is no device."
    },
    footer = {
      RunOptions.JMH_FLAGS,
      "%nExamples:",
      "  java -jar benchmarks.jar --profile quick",
      "  java -jar benchmarks.jar run KernelTime -p size=4KiB,1GiB -f 3"
    })
public final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private RunOptions options;

  @Parameters(
      paramLabel = "REGEX",
      description = "The benchmarks to run (default: all), among JMH's flags.")
  private List<String> words = new ArrayList<>();

  @Override
  public Integer call() {
    JmhFlags flags = JmhFlags.parse(words);
    Profile profile = options.profile();
    List<PlannedCase> cases = new Planner(Catalogue.all(), flags).plan(profile, profile.forks());
    if (Listings.print(flags, cases, spec.commandLine().getOut())) {
      return ExitCode.DONE;
    }
    try (Sitting sitting = new Sitting(spec, options, flags)) {
      List<Target> targets = sitting.choose(options.children.env(), options.device);
      return sitting.summarise(sitting.measureEach(targets, cases));
    }
  }
}

package org.clgauge.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.clgauge.results.CaseResult;
import org.clgauge.results.Run;
import org.clgauge.results.Status;
import org.clgauge.results.store.RunFolder;
import org.clgauge.testing.Jar;
import org.clgauge.testing.Result;
import org.clgauge.testing.Runs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cases of a round share a process, unless that would cost a case or bend its figure. */
class SharedWorkersIT {
  private static final String BRIEFLY = "--device cpu -wi 0 -i 1 -r 10ms ";
  private static final String TWO_CASES = " KernelTime roundTrip -p size=4KiB";
  private static final Pattern SPENT =
      Pattern.compile("# Process (\\d+) spent \\d+ ms on (\\w+)\\.");

  @TempDir Path folder;

  @Test
  void eachRoundHasOneProcessAndABaselineRepeatsItsWay() throws IOException {
    Result shared =
        Jar.in(folder).run(BRIEFLY + "-f 2 --seed 7 --out shared" + TWO_CASES).expectExit(0);
    assertThat(shared.err())
        .containsPattern("\\[1/4] round 1, KernelLaunch.roundTrip: ok, [\\d.,]+ .s");
    assertThat(processes("shared").values())
        .hasSize(2)
        .allSatisfy(
            cases -> assertThat(cases).containsExactlyInAnyOrder("KernelLaunch", "KernelTime"));
    assertThat(run("shared").procedure().isolated()).isFalse();
    assertThat(run("shared").procedure().seed()).isEqualTo(7);

    Jar.in(folder).run(BRIEFLY + "-f 1 --isolate --out isolated" + TWO_CASES).expectExit(0);
    assertThat(processes("isolated")).hasSize(2);
    for (String baseline : List.of("shared", "isolated")) {
      Jar.in(folder)
          .run("-f 1 --baseline " + baseline + " --out after-" + baseline + Jar.ANY_SPEED)
          .expectExit(0);
      assertThat(run("after-" + baseline).procedure().isolated())
          .isEqualTo(baseline.equals("isolated"));
      assertThat(processes("after-" + baseline)).hasSize(baseline.equals("isolated") ? 2 : 1);
    }
  }

  @Test
  void buildsShareAProcessOfTheirOwnAndEachWayToWaitGetsAFreshOne() throws IOException {
    Jar.in(folder).run(BRIEFLY + "-f 2 --out run roundTrip HostWait ProgramBuild").expectExit(0);
    List<String> wait = List.of("HostWait");
    List<String> builds = Collections.nCopies(3, "ProgramBuild");
    List<String> launch = List.of("KernelLaunch");
    assertThat(processes("run").values())
        .containsExactlyInAnyOrder(
            launch, wait, wait, wait, builds, launch, wait, wait, wait, builds);
  }

  @Test
  void aCrashThatNeedsEarlierCasesIsReportedAsSuchAndCostsNoFigure() {
    Result result =
        afterTheEmptyKernel("crash").run(BRIEFLY + "-f 1 --out run" + TWO_CASES).expectExit(0);
    CaseResult hit = Runs.only(run("run"), "saxpy");
    assertThat(hit.metrics()).containsKey("score");
    assertThat(Runs.warningCodes(hit)).contains("fails-after-other-cases");
    assertThat(result.out().replaceAll("\\s+", " "))
        .contains("only after other cases in the same process");
  }

  @Test
  void aWrongResultIsNeverExcusedByPassingAlone() {
    afterTheEmptyKernel("skip").run(BRIEFLY + "-f 1 --out run" + TWO_CASES).expectExit(1);
    CaseResult hit = Runs.only(run("run"), "saxpy");
    assertThat(hit.status()).isEqualTo(Status.WRONG_RESULT);
    assertThat(hit.reason()).contains("only after other cases");
  }

  @Test
  void aCaseWhoseProcessStoodStillIsMeasuredAgain() throws IOException {
    Jar.in(folder)
        .fault("stop-once")
        .env("FAULT_KERNEL", "saxpy")
        .run(Jar.BRIEFLY + " KernelTime -p size=4KiB --out run")
        .expectExit(0);
    assertThat(Files.readString(folder.resolve("run/run.log"))).contains("stood still");
    assertThat(processes("run").values().stream().flatMap(List::stream)).hasSizeGreaterThan(1);
    assertThat(Runs.only(run("run"), "saxpy").metrics().get("score").forks()).hasSize(1);
  }

  @Test
  void theSummaryNamesTheCasesThatTheBudgetLeftImprecise() {
    Result result =
        Jar.in(folder)
            .run(Jar.BRIEFLY + " roundTrip --precision 0.0001% --budget 1ms --out run")
            .expectExit(0);
    assertThat(result.out().replaceAll("\\s+", " "))
        .containsPattern("did not reach a precision .* KernelLaunch.roundTrip");
    assertThat(run("run").complete()).isTrue();
  }

  private Jar afterTheEmptyKernel(String fault) {
    return Jar.in(folder)
        .fault(fault)
        .env("FAULT_KERNEL", "saxpy")
        .env("FAULT_ONLY_AFTER", "empty");
  }

  /** The benchmarks that each process measured, by its id. */
  private Map<String, List<String>> processes(String name) throws IOException {
    return SPENT
        .matcher(Files.readString(folder.resolve(name).resolve("run.log")))
        .results()
        .collect(
            Collectors.groupingBy(
                line -> line.group(1),
                Collectors.mapping(line -> line.group(2), Collectors.toList())));
  }

  private Run run(String name) {
    return RunFolder.read(folder.resolve(name));
  }
}

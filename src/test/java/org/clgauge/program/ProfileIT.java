package org.clgauge.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.clgauge.results.CaseResult;
import org.clgauge.results.ProgramProfile;
import org.clgauge.results.Run;
import org.clgauge.results.store.RunFolder;
import org.clgauge.testing.Browser;
import org.clgauge.testing.Jar;
import org.clgauge.testing.Native;
import org.clgauge.testing.Result;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command, as a user runs it. */
class ProfileIT {
  @TempDir Path folder;

  private static String habits() {
    return Native.program("habits", "-lOpenCL");
  }

  private static String behaviours() {
    return Native.program("behaviours", "-lOpenCL");
  }

  /** The count of a kernel or a function in a stored run. */
  static long count(Run run, String benchmark, String name) {
    return ProgramCases.of(run, benchmark).stream()
        .filter(one -> name.equals(one.key().params().get("name")))
        .mapToLong(one -> Math.round(ProgramCases.value(one, "count")))
        .sum();
  }

  /** In the layer, the 500,000 steps of this kernel take 10 ms, and its launch takes 2 µs. */
  @Test
  void onABusyGpuAKernelsTimeIsThatOfALaunchBackToBack() {
    Jar.in(folder)
        .layer("gpu-clock")
        .run("profile --every-launch --out run -- " + habits() + " mix bad 64")
        .expectExit(0);

    assertThat(ProgramCases.of(RunFolder.read(folder.resolve("run")), ProgramProfile.KERNEL))
        .filteredOn(one -> "rare".equals(one.key().params().get("name")))
        .map(one -> ProgramCases.value(one, "score") / ProgramCases.value(one, "count"))
        .singleElement()
        .satisfies(micros -> assertThat(micros).isCloseTo(10_002, within(0.1)));
  }

  /** The layer's slow timestamps leave the device idle, but only because clgauge reads them. */
  @Test
  void theCostOfTimingEveryLaunchIsNotBlamedOnTheProgram() {
    Jar jar = Jar.in(folder).layer("gpu-clock");

    Result healthy = jar.run("profile --every-launch -- " + habits() + " finish mended 40");
    Result idle = jar.run("profile --every-launch -- " + habits() + " idle bad 20");

    assertThat(healthy.expectExit(0).out()).contains("None of the habits");
    assertThat(idle.expectExit(0).out()).contains("The device is idle while the host works");
  }

  @Test
  void aProfileIsARun() throws IOException {
    Jar jar = Jar.in(folder);

    Result result =
        jar.run("profile -f 2 --every-launch --out run -- " + habits() + " leak bad 5")
            .expectExit(0);

    assertThat(result.out())
        .startsWith("the frames took")
        .contains("160 events piled up", "64 / 64", "± 95 %", "the longest kernel, work,")
        .doesNotContain("sampling");
    assertThat(result.out().lines().count()).isLessThanOrEqualTo(50);
    Result summary = jar.run("summary run --format json").expectExit(0);
    assertThat(summary.json().get("findings").findValuesAsText("code")).contains("objects-pile-up");
    assertThat(summary.rows())
        .anySatisfy(
            row -> {
              assertThat(row.get("benchmark").asText()).isEqualTo("program.kernel");
              assertThat(row.at("/params/name").asText()).isEqualTo("work");
              assertThat(row.get("metric").asText()).isEqualTo("count");
              assertThat(row.get("mean").asDouble()).isEqualTo(161);
            });
    Run run = RunFolder.read(folder.resolve("run"));
    assertThat(run.environment().device().extensions()).isNotEmpty();
    CaseResult total = ProgramCases.of(run, ProgramProfile.TOTAL).get(0);
    assertThat(
            Stream.of(Phase.values())
                .mapToDouble(phase -> ProgramCases.value(total, phase.metric))
                .sum())
        .isCloseTo(ProgramCases.micros(total), withinPercentage(0.001));
    expectTrace(folder.resolve("run/trace.json.gz"));
    Browser page = Browser.open(folder.resolve("run/report.html"));
    assertThat(page.texts("h2"))
        .contains("Findings", "Where the wall time went", "Kernels", "Calls", "Transfers");
    page.expectSilence();
  }

  @Test
  void sampledTransfersHaveTheirError() {
    Result result = Jar.in(folder).run("profile --out run -- " + habits() + " errors mended 500");

    assertThat(result.expectExit(0).out())
        .containsPattern("direction .* sampling +rate\\s+to the host .* 501 .* ±");
    assertThat(RunFolder.read(folder.resolve("run")).program().transfers())
        .singleElement()
        .satisfies(reads -> assertThat(reads.error()).isPositive());
  }

  private static void expectTrace(Path file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      JsonNode events = new ObjectMapper().readTree(in).get("traceEvents");
      assertThat(events)
          .filteredOn(event -> event.path("name").asText().equals("work"))
          .hasSize(161)
          .allSatisfy(event -> assertThat(event.get("ts").asDouble()).isPositive());
      assertThat(events)
          .filteredOn(event -> event.path("name").asText().equals("thread_name"))
          .map(event -> event.at("/args/name").asText().replaceFirst(" on .*", ""))
          .containsExactly("thread 1", "queue 1");
    }
  }

  @Test
  void theProgramKeepsItsStreamsAndTheFolderKeepsNoneOfItsSecrets() throws IOException {
    Files.writeString(folder.resolve("input"), "secret-data\n");
    String line =
        "%s -jar %s profile -f 2 --out run %s surroundings secret-argument <input"
            .formatted(Jar.JAVA, Jar.FILE, behaviours());

    Result result = Jar.in(folder).runShell(line).expectExit(0);

    assertThat(result.out()).startsWith("SigBlk:\t0000000000000000\n");
    assertThat(result.out().lines().filter("read secret-data"::equals)).hasSize(2);
    assertThat(result.err()).contains("Profiling behaviours, fork 1 of 2\nto standard error\n");
    try (Stream<Path> files = Files.list(folder.resolve("run"))) {
      for (Path file : files.toList()) {
        try (InputStream raw = Files.newInputStream(file);
            InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
          assertThat(new String(in.readAllBytes(), UTF_8))
              .doesNotContain("secret-", "kernel void", behaviours());
        }
      }
    }
  }

  @Test
  void aCrashOrAKillLosesNothing() {
    Result crash =
        Jar.in(folder).run("profile -f 3 --out crash -- " + behaviours() + " crash").expectExit(1);
    Jar.in(folder).run("profile --out kill -- " + behaviours() + " hang 9").expectExit(1);

    assertThat(crash.out()).contains("ended by SIGSEGV", "Kernels in flight: wild over 64 / 64.");
    assertThat(crash.err()).doesNotContain("fork 2");
    Run killed = RunFolder.read(folder.resolve("kill"));
    assertThat(killed.cases().get(0).reason()).contains("SIGKILL");
    assertThat(count(killed, ProgramProfile.KERNEL, "work")).isEqualTo(3);
    assertThat(killed.program().lastCalls()).endsWith("clEnqueueNDRangeKernel (brief)");
    assertThat(killed.program().inFlight()).containsExactly("brief over 64 / 64");
  }

  @Test
  void aSignalReachesTheProgramAndTheProfileIsStillWritten() {
    Jar.Running running =
        Jar.in(folder)
            .start("profile -f 2 --out run -- " + behaviours() + " hang")
            .until("waiting");

    running.process().destroy();

    assertThat(running.finish().expectExit(143).out())
        .contains("ended by SIGTERM", "clFinish (never returned)");
  }

  @Tag("long")
  @Test
  void aProgramThatFillsTheDiskKeepsItsProfile() {
    String program = "$0 calls 9000 && $0 transfers && { cat /dev/zero >tmp/filler || true; }";
    Jar jar = Jar.in(folder);
    String small = jar.temporaryFolder().toString();

    jar.exec(
            "bwrap",
            "--dev-bind",
            "/",
            "/",
            "--size",
            "12000000",
            "--tmpfs",
            small,
            Jar.JAVA,
            "-Djava.io.tmpdir=" + small,
            "-jar",
            Jar.FILE.toString(),
            "profile",
            "--out",
            "run",
            "sh",
            "-c",
            program,
            behaviours())
        .expectExit(0);

    Run run = RunFolder.read(folder.resolve("run"));
    assertThat(count(run, ProgramProfile.KERNEL, "work")).isEqualTo(109);
    assertThat(run.warnings()).map(warning -> warning.code()).contains("timeline-stopped");
  }

  @Tag("long")
  @Test
  void aProfileSaysThatAnotherProcessUsedTheCard() throws IOException {
    Files.copy(Native.library("nvml"), folder.resolve("libnvidia-ml.so.1"));
    Jar card = Jar.in(folder).layer("card").env("LD_LIBRARY_PATH", folder);

    card.env("NVML_STORIES", "busy")
        .run("profile --out run -- " + habits() + " errors mended 1")
        .expectExit(0);

    assertThat(RunFolder.read(folder.resolve("run")).cardWasShared()).isTrue();
    card.run("run --baseline run").expectRefusal(2, "use 'profile --baseline run -- PROGRAM'");
  }

  @Test
  void aProgramWithoutOpenClIsNoSuccess() {
    Jar.in(folder)
        .run("profile --out run -- true")
        .expectRefusal(3, "no OpenCL call was seen", "linked statically");
    assertThat(folder.resolve("run")).doesNotExist();
    String substituted = Jar.JAVA + " -jar " + Jar.FILE + " profile -- cat <(echo piped)";
    assertThat(Jar.in(folder).runShell(substituted).expectExit(3).out()).isEqualTo("piped\n");
    Jar.in(folder)
        .run("profile -- no-such-program")
        .expectRefusal(2, "'no-such-program' cannot be started");
    Jar.in(folder).run("ab --device 0 -- true").expectRefusal(2, "--device is for benchmarks");
    Jar.in(folder).run("ab --a-command true").expectRefusal(2, "both --a-command and --b-command");
  }

  /** B's kernel does 300 times the work, and its time is given by a layer. */
  @Tag("long")
  @Test
  void abAndABaselineNameTheKernelThatGotSlower() {
    Jar jar = Jar.in(folder).layer("step-clock");
    String few = habits() + " groups mended 1";
    String many = habits() + " groups mended 300";

    Result ab =
        jar.run(
                "ab -f 3 --out ab --format json --a-command",
                few + " >&2",
                "--b-command",
                many + " >&2")
            .expectExit(1);
    Result gate =
        jar.run("profile --baseline ab/a --format json --out next -- sh -c", many + " >&2")
            .expectExit(1);
    jar.run("ab -f 2 --b-env POCL_DEVICES=basic" + Jar.ANY_SPEED + " -- " + few).expectExit(0);

    for (Result result : List.of(ab, gate)) {
      assertThat(result.rows())
          .filteredOn(row -> row.get("benchmark").asText().equals("program.kernel"))
          .singleElement()
          .satisfies(row -> assertThat(row.get("verdict").asText()).isEqualTo("worse"));
    }
    assertThat(gate.err()).contains("fork 3 of 3");
    for (String command :
        List.of(
            "history ab/a ab/b next", "fleet ab/a ab/b next", "report ab/a ab/b --out both.html")) {
      Result result = jar.run(command);
      assertThat(result.exit()).as(result.err()).isLessThan(2);
    }
  }
}

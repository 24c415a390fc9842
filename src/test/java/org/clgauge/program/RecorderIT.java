package org.clgauge.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.clgauge.program.records.Recorder;
import org.clgauge.program.records.Site;
import org.clgauge.results.BadInputException;
import org.clgauge.results.ByteSize;
import org.clgauge.results.Warning;
import org.clgauge.testing.Damage;
import org.clgauge.testing.Jar;
import org.clgauge.testing.Native;
import org.clgauge.testing.Result;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The library of src/main/c in real programs on PoCL, and the reader of its records. */
class RecorderIT {
  @TempDir Path folder;

  private static String behaviours() {
    return Native.program("behaviours", "-lOpenCL");
  }

  @Test
  void aProgramSeesTheQueuesThatItAskedFor() {
    String[] command = {"sh", "-c", "echo typed | " + behaviours() + " surroundings"};
    Result plain = Jar.in(folder).exec(command).expectExit(0);

    Recorded recorded = Recorded.run(folder, command);

    assertThat(recorded.result()).isEqualTo(plain);
    assertThat(plain.out()).contains("properties 0, list 0 0 0 0, profiling -7", "read typed");
    assertThat(recorded.sum(Totals::isLaunch).timed()).isEqualTo(7);
  }

  @Test
  void whereProfilingCanBeSwitchedOnlyTheSampleHasIt() {
    Recorder recorder = Recorded.recorder(folder, Recorder.USUAL_TIMELINE_BYTES);
    Jar switching = Jar.in(folder).layer("switched-profiling");

    Recorded recorded = Recorded.run(switching, recorder, behaviours(), "threads", "3000");

    long profiled = Long.parseLong(recorded.result().expectExit(0).err().split(" ", 2)[0]);
    Totals.Sum launches = recorded.sum(Totals::isLaunch);
    assertThat(launches.timed()).isPositive();
    assertThat(profiled).isBetween(launches.timed(), launches.count() * 3 / 4);
    assertThat(recorded.totals().where(Totals::isLaunch))
        .allSatisfy(site -> assertThat(site.sample().badTimestamps()).isZero());
  }

  @Test
  void profilingThatTheProgramTurnsOnDuringASampledLaunchStaysOn() {
    Recorder recorder = Recorded.recorder(folder, Recorder.USUAL_TIMELINE_BYTES);
    Jar switching = Jar.in(folder).layer("switched-profiling").env("SWITCH_DURING_LAUNCH", 1);

    Recorded recorded = Recorded.run(switching, recorder, behaviours(), "profiling");

    assertThat(recorded.result().expectExit(0).out()).isEqualTo("old properties 0, profiling 0\n");
    assertThat(recorded.sum(Totals::isLaunch).timed()).isEqualTo(2);
  }

  @Test
  void aProgramKeepsEachLoaderThatItOpens() throws IOException {
    Path second =
        Files.copy(
            Path.of(Native.program("plug-in", "-shared", "-fPIC", "-DLOADER")),
            folder.resolve("libOpenCL-own.so"));
    String plugIn = Native.program("plug-in", "-shared", "-fPIC", "-lOpenCL");
    String[] command = {
      Native.program("opener"), plugIn, "libOpenCL.so.1", second.toString(), "libOpenCL.so"
    };
    Result plain = Jar.in(folder).exec(command).expectExit(0);

    Recorded recorded = Recorded.run(folder, command);

    assertThat(recorded.result()).isEqualTo(plain);
    assertThat(plain.out())
        .contains("not found, with a message", "3: 42 platforms", "finds itself: 1");
    assertThat(recorded.count("clGetPlatformIDs")).isEqualTo(5);
  }

  @Test
  void threadsCallbacksAndChildrenAreCountedExactly() {
    Recorded recorded =
        Recorded.run(folder, "sh", "-c", "$0 threads 300; $0 threads 1", behaviours());

    recorded.result().expectExit(0);
    expectCountsOfThreads(recorded, 301, 2);
    assertThat(recorded.analysis().phases.values().stream().mapToDouble(nanos -> nanos).sum())
        .isCloseTo((double) recorded.execution().wallNanos(), within(1000.0));
  }

  private static void expectCountsOfThreads(Recorded recorded, int rounds, int programs) {
    assertThat(recorded.execution().processes()).hasSize(2 * programs);
    assertThat(recorded.count("clEnqueueNDRangeKernel")).isEqualTo(4L * rounds + programs);
    assertThat(recorded.count("clReleaseEvent")).isEqualTo(4L * rounds);
    assertThat(recorded.count("clGetPlatformIDs")).isEqualTo(rounds + programs);
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"address,undefined", "thread"})
  void theSanitizersFindNothing(String sanitizer) throws IOException {
    String flag = "-fsanitize=" + sanitizer;
    Path classes = folder.resolve("classes");
    Jar.in(folder)
        .runScript("lib/build-recorder", classes + " " + flag + " -fno-sanitize-recover=all")
        .expectExit(0);
    Path sanitized = only(classes, ".so");
    String program = Native.program("behaviours", flag, "-lOpenCL");
    for (String what :
        List.of("threads 200", "kernels 20", "transfers", "surroundings", "calls 9000")) {
      Recorder recorder = Recorded.recorder(folder, 128 * ByteSize.KIB);
      Jar surroundings =
          Jar.in(folder)
              .env("LSAN_OPTIONS", "detect_leaks=0")
              .env("TSAN_OPTIONS", "ignore_noninstrumented_modules=1");
      // ThreadSanitizer cannot cope with the address space that newer kernels randomise.
      String line =
          "LD_PRELOAD= setarch -R env LD_PRELOAD=%s %s %s </dev/null"
              .formatted(sanitized, program, what);

      Recorded recorded = Recorded.run(surroundings, recorder, "sh", "-c", line);

      assertThat(recorded.result().expectExit(0).err())
          .doesNotContain("Sanitizer", "runtime error");
      assertThat(recorded.sum(Totals::isLaunch).timed()).isPositive();
      if (what.startsWith("threads")) {
        expectCountsOfThreads(recorded, 200, 1);
      }
    }
  }

  @Test
  void transfersHaveTheirBytesAndMemory() {
    Recorded recorded = Recorded.run(folder, behaviours(), "transfers");

    recorded.result().expectExit(0);
    assertThat(recorded.totals().where(site -> site.activity().isTransfer()))
        .map(
            site ->
                site.activity() + " " + site.bytes() + (site.is(Site.Flag.PINNED) ? " pinned" : ""))
        .containsExactly(
            "MAP 4096 pinned",
            "UPLOAD 1000",
            "UPLOAD 2000 pinned",
            "DOWNLOAD 128",
            "UPLOAD 512",
            "COPY 300",
            "FILL 400",
            "UNMAP 4096 pinned");
    assertThat(recorded.execution().processes().get(0).peakBytes()).isEqualTo(4 * 4096 + 1);
    assertThat(recorded.totals().where(Totals::isLaunch))
        .map(Figures::sizesOf)
        .hasSize(65)
        .startsWith("1 / 1")
        .endsWith("other sizes");
    assertThat(recorded.sum(Totals::isLaunch).count()).isEqualTo(100);
  }

  @Test
  void aKernelIsKnownByItsNameHoweverItWasCreated() {
    Recorded recorded = Recorded.run(folder, behaviours(), "kernels", "40");

    recorded.result().expectExit(0);
    Map<String, Long> launches =
        recorded.totals().where(Totals::isLaunch).stream()
            .collect(groupingBy(Totals::kernelName, summingLong(Site::count)));
    assertThat(launches)
        .isEqualTo(
            Map.of(
                "work", 100L, "brief", 60L, "medium", 40L, "uneven", 40L, "rare", 40L, "wild",
                40L));
  }

  /** The layer makes each kernel take exactly as long as its number of steps says. */
  @Test
  void aSampleEstimatesEachKernelsTime() {
    Recorder recorder = Recorded.recorder(folder, Recorder.USUAL_TIMELINE_BYTES);
    String habits = Native.program("habits", "-lOpenCL");

    Recorded recorded =
        Recorded.run(Jar.in(folder).layer("step-clock"), recorder, habits, "mix", "bad", "16000");

    recorded.result().expectExit(0);
    Map<String, Double> steps =
        Map.of("brief", 256e6, "medium", 640e6, "uneven", 720e6, "rare", 250e6);
    steps.forEach(
        (name, nanos) -> {
          Totals.Sum sum =
              recorded.sum(site -> Totals.isLaunch(site) && Totals.kernelName(site).equals(name));
          // Three times the 95 % error is exceeded about once in a billion runs.
          assertThat(sum.deviceNanos())
              .as(name)
              .isCloseTo(nanos / 100, within(1 + 3 * sum.error() * sum.deviceNanos()));
          assertThat(sum.error()).as(name).isLessThan(0.25);
        });
    assertThat(recorded.sum(Totals::isLaunch).timed())
        .isLessThan(recorded.sum(Totals::isLaunch).count() / 2);
  }

  @Test
  void pastItsLimitTheTimelineStopsAndTheTotalsGoOn() throws IOException {
    Recorder recorder = Recorded.recorder(folder, ByteSize.MIB);

    Recorded recorded = Recorded.run(Jar.in(folder), recorder, behaviours(), "calls", "200000");

    assertThat(recorded.count("clSetKernelArg")).isEqualTo(200 * 998);
    assertThat(Files.size(only(recorder.folder(), ".timeline"))).isEqualTo(ByteSize.MIB);
    assertThat(recorded.analysis().warnings())
        .map(Warning::code)
        .containsExactly("timeline-stopped");
  }

  /** A file that grew past this limit would end the program with SIGXFSZ. */
  @Test
  void lackOfRoomNeverHarmsTheProgram() {
    String line = "ulimit -f $1; %s $2; echo $? >status".formatted(Native.program("opener"));
    String calls = "ulimit -f 4096; exec " + behaviours() + " calls 200000";

    Recorded recorded = Recorded.run(folder, "bash", "-c", calls);

    recorded.result().expectExit(0);
    assertThat(recorded.count("clEnqueueNDRangeKernel")).isEqualTo(200);
    assertThat(recorded.execution().processes().get(0).timeline().stopped()).isTrue();
    assertThatThrownBy(
            () -> Recorded.run(folder, "bash", "-c", line, "bash", "8", "libOpenCL.so.1"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("had no room");
    assertThat(folder.resolve("status")).content().isEqualTo("0\n");
  }

  @Test
  void damagedRecordsGiveAResultOrARefusal() throws IOException {
    Recorded whole = Recorded.run(folder, behaviours(), "threads", "100");
    Execution intact = whole.execution();
    Random random = new Random(1);
    int refused = 0;
    for (String ending : List.of(".totals", ".timeline")) {
      Path file = files(intact.recorder().folder(), ending).get(0);
      byte[] content = Files.readAllBytes(file);
      for (int trial = 0; trial < 100; trial++) {
        byte[] damaged = trial % 4 == 0 ? Damage.of(content, random) : scrambled(content, random);
        Files.write(file, damaged);
        try {
          Execution execution =
              new Execution(
                  intact.recorder(), intact.startAt(), intact.endAt(), 1, intact.recorder().read());
          Habits.of(
              new Analysis(
                  execution, new Totals(execution.processes(), device -> DeviceCosts.UNKNOWN)));
          if (trial % 10 == 0) {
            Trace.write(execution, folder.resolve("trace"));
          }
        } catch (BadInputException refusal) {
          assertThat(refusal).hasMessageMatching(".*(cut or damaged|had no room).*");
          assertThat(ending).isEqualTo(".totals");
          refused++;
        }
      }
      Files.write(file, content);
    }
    assertThat(refused).isBetween(10, 99);
  }

  /** Most of the totals are zeros or the timeline's newest entries, so this aims at the rest. */
  private static byte[] scrambled(byte[] content, Random random) {
    byte[] damaged = content.clone();
    for (int hits = 0; hits < 4; ) {
      int at = random.nextInt(5) == 0 ? random.nextInt(160) : random.nextInt(content.length);
      if (content[at] != 0) {
        damaged[Math.min(content.length - 1, at + random.nextInt(8))] = (byte) random.nextInt();
        hits++;
      }
    }
    return damaged;
  }

  @Test
  void theLibraryNeedsNoGlibcAfter228() throws IOException {
    Path library = only(Recorded.recorder(folder, 0).folder(), ".so");

    assertThat(
            Pattern.compile("GLIBC_2\\.(\\d+)")
                .matcher(Files.readString(library, ISO_8859_1))
                .results())
        .isNotEmpty()
        .allSatisfy(
            version -> assertThat(Integer.parseInt(version.group(1))).isLessThanOrEqualTo(28));
  }

  @Test
  void withoutACompilerTheBuildGoesOn() {
    Result result =
        Jar.in(folder).env("CC", "no-such-compiler").runScript("lib/build-recorder", "classes");

    assertThat(result.expectExit(0).err()).contains("'profile' is left out");
    assertThat(folder.resolve("classes")).doesNotExist();
  }

  private static List<Path> files(Path folder, String ending) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    }
  }

  private static Path only(Path folder, String ending) throws IOException {
    List<Path> found = files(folder, ending);
    assertThat(found).hasSize(1);
    return found.get(0);
  }
}

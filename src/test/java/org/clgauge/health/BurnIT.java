package org.clgauge.health;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.clgauge.results.CaseResult;
import org.clgauge.results.Run;
import org.clgauge.results.store.RunFolder;
import org.clgauge.testing.Jar;
import org.clgauge.testing.Result;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BurnIT extends WithTwoCards {
  /**
   * From this pause on, every device is given the least work for a launch, so their rates agree.
   */
  private static final int LAUNCH_MICROS = 50_000;

  @Test
  void onRequestABusyCardIsLoadedAndItsWrongResultsCount() {
    Result result =
        cards
            .env("NVML_STORIES", "busy busy")
            .env("CARD_ALIAS", 1)
            .run("burn --for 100ms --memory 1MiB --even-if-busy --format json --out runs")
            .expectExit(1);

    JsonNode devices = result.json().get("devices");
    assertThat(devices.findValuesAsText("verdict")).containsExactly("unknown", "bad");
    assertThat(devices.get(1).get("problems").toString())
        .contains("address 0x1000", "one faulty address line", "in bit 12");
  }

  /**
   * Runs a burn whose rates are not judged, and returns each device's verdict with all its
   * findings.
   */
  private List<String> burnWith(String stories, int exitCode) throws IOException {
    cards
        .env("NVML_STORIES", stories)
        .env("POCL_DEVICES", stories.replaceAll("\\w+", "basic"))
        .env("CARD_LAUNCH_MICROS", LAUNCH_MICROS)
        .run("burn --for 9s --memory 1MiB --max-fall 99% --out runs")
        .expectExit(exitCode);
    return stored().stream()
        .map(Checkup::of)
        .map(checkup -> checkup.outcome() + " " + checkup.checks())
        .toList();
  }

  @Test
  @Tag("long")
  void aBurnNamesWhatTheLibraryReports() throws IOException {
    assertThat(burnWith("lost hang downtrain worn", 1))
        .satisfiesExactly(
            lost -> assertThat(lost).startsWith("bad").contains("reported the card lost"),
            hang -> assertThat(hang).startsWith("unknown").contains("sensors stopped answering"),
            link ->
                assertThat(link)
                    .startsWith("bad")
                    .contains("fell from PCIe 4.0 x16 to PCIe 3.0 x8"),
            worn ->
                assertThat(worn)
                    .startsWith("bad")
                    .contains(
                        "Xid 94",
                        "the memory 99 °C",
                        "Check the bridge",
                        "packets during the run. Check"));
  }

  @Test
  @Tag("long")
  void aBurnPassesWithANoticeOfOddReadings() throws IOException {
    assertThat(burnWith("glitch narrow watts", 0))
        .satisfiesExactly(
            glitch -> assertThat(glitch).contains("Impossible readings of the temperature"),
            narrow -> assertThat(narrow).contains("slot is unknown"),
            watts -> assertThat(watts).contains("Impossible readings of the power"));
    assertThat(stored().get(2).burn().history()).allMatch(sample -> sample.watts() == null);
    assertThat(stored().get(1).burn().history())
        .as("a card's average power lags behind the start of the load")
        .anyMatch(sample -> sample.watts() != null)
        .first()
        .matches(sample -> sample.watts() == null);
  }

  /** The layer's pauses are so long that the host's speed hardly shows in the rates. */
  @ParameterizedTest
  @Tag("long")
  @CsvSource({
    "CARD_SLOW_AFTER_MS, 4000, the rate fell by",
    "CARD_STALL, 1, some stalled",
    "CARD_SLOW, 1, other cards of this model",
    "CARD_LEAK_MS, 700, 'after the memory had rested.*one faulty cell: only bit 3'"
  })
  void aSlowOrLeakingDeviceIsNamed(String fault, int value, String problem) {
    JsonNode devices =
        cards
            .env("CARD_LAUNCH_MICROS", LAUNCH_MICROS)
            .env(fault, value)
            .run("burn --for 8s --memory 1MiB --format json --out runs")
            .expectExit(1)
            .json()
            .get("devices");

    assertThat(devices.get(0).get("verdict").asText()).isEqualTo("normal");
    assertThat(devices.get(1).get("problems").toString()).containsPattern(problem);
  }

  @Test
  @Tag("long")
  void timeSpentPausedDoesNotCountAsBurning() {
    Jar.Running burn =
        cards
            .env("CARD_LAUNCH_MICROS", LAUNCH_MICROS)
            .start("burn --for 4s --device 0 --memory 1MiB --out run")
            .until("0 errors");
    String workers =
        burn.process().children().map(child -> " " + child.pid()).collect(Collectors.joining());
    Jar.in(folder).exec("bash", "-c", "kill -STOP" + workers + "; sleep 6; kill -CONT" + workers);

    assertThat(burn.finish().expectExit(0).err()).contains("does not count towards its time");
    assertThat(RunFolder.read(folder.resolve("run")).burn().seconds()).isBetween(4.0, 6.0);
  }

  @Test
  void oneFlippedBitInThousandsOfLaunchesIsNamedAndCtrlCKeepsIt() throws IOException {
    Jar.Running burn =
        cards
            .env("CARD_FLIP_MEMORY", 2000)
            .env("CARD_FLIP_FLOATS", 7)
            .start("burn --for 10min --memory 1MiB --max-fall 99% --out runs")
            .until("device 1: Burn.float wrong-result")
            .until("device 1: Burn.memory wrong-result");
    Jar.in(folder).exec("kill", "-INT", Long.toString(burn.process().pid()));
    assertThat(burn.finish().expectExit(130).out()).contains("The burn was stopped early");
    assertThat(stored().get(0).cases()).hasSize(2).allMatch(CaseResult::isOk);
    Run bad = stored().get(1);
    assertThat(bad.complete()).isFalse();
    assertThat(bad.burn().launches()).isGreaterThan(1990);
    assertThat(bad.cases())
        .extracting(CaseResult::reason)
        .satisfiesExactly(
            floats ->
                assertThat(floats).contains("1 wrong word", "address 0xc of the output", "(bit 5)"),
            memory ->
                assertThat(memory)
                    .contains("1 wrong word", "address 0xfa0 of the tested memory", "(bit 17)"));
    assertThat(Path.of(bad.input(), "report.html"))
        .content()
        .contains("Memory rate", "Temperature", "(bit 17)");
  }

  @ParameterizedTest
  @CsvSource({
    "skip, 0, the burn could not start",
    "skip, 3, wrong word",
    "crash, 3, the device was lost"
  })
  void aBurnFailsWhenKernelsDoNothingOrTheDeviceIsLost(String fault, int spared, String words) {
    Jar jar =
        Jar.in(folder).fault(fault).env("FAULT_KERNEL", "burnMemory").env("FAULT_AFTER", spared);
    assertThat(jar.run("burn --for 100ms --memory 1MiB --format csv --out run").expectExit(1).out())
        .contains(words);
  }
}

package org.clgauge.summary;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.clgauge.document.ColourTerminal;
import org.clgauge.document.Format;
import org.clgauge.results.CardReport.Slowdown;
import org.clgauge.results.CaseResult;
import org.clgauge.results.Run;
import org.clgauge.results.Samples;
import org.clgauge.results.Status;
import org.clgauge.results.store.Inputs;
import org.clgauge.testing.Golden;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClosingScreenTest {
  private static final Run GPU =
      Inputs.pooled(Path.of("src/test/resources/golden/inputs/gpu")).named("results/gpu");

  @Test
  void aWholeRunEndsWithItsKeyFiguresItsFindingsAndWhereTheRestIs() {
    String screen = screen(GPU);
    Golden.check("closing-screen.text", screen);
    assertThat(screen)
        .containsSubsequence(
            "NVIDIA H100",
            "Key figures",
            "TFLOP/s",
            "Findings",
            "results/gpu/report.html",
            "summary results/gpu");
  }

  @ParameterizedTest
  @CsvSource({"700, POWER, false", "400, POWER, true", "700, HEAT, true"})
  void throttlingIsAProblemUnlessItIsForTheDefaultPowerLimit(
      int limitWatts, Slowdown reason, boolean problem, @TempDir Path folder) throws IOException {
    Path stored = Path.of("src/test/resources/runs/0.2.0-standard");
    ObjectMapper json = new ObjectMapper();
    JsonNode run = json.readTree(stored.resolve("run.json").toFile());
    ObjectNode card = (ObjectNode) run.get("card");
    card.put("powerLimitWatts", limitWatts).putArray("slowdowns").add(reason.toString());
    json.writeValue(folder.resolve("run.json").toFile(), run);
    Files.copy(stored.resolve("jmh.json"), folder.resolve("jmh.json"));

    String screen = screen(Inputs.pooled(folder).named("results/gpu"));
    assertThat(screen.contains("Problems")).isEqualTo(problem);
    assertThat(screen.contains("usual under full load")).isEqualTo(!problem);
  }

  @Test
  void itStillFitsWhenEveryCaseFailsInItsOwnWay() {
    List<CaseResult> failed =
        GPU.cases().stream()
            .map(
                one ->
                    Samples.ended(
                        one.key(),
                        Status.FAILED,
                        (one.key().title() + " ").repeat(40) + "\nlog".repeat(99)))
            .toList();
    assertThat(screen(GPU.withCases(failed)))
        .contains("not working normally", "Problems", "more problem", "report.html");
  }

  @Test
  void aRunWithoutKeyFiguresShowsItsNumbers() {
    assertThat(screen(Samples.plain(sweep(3)))).contains("3.00 µs").doesNotContain("more case");
    assertThat(screen(Samples.plain(sweep(300)))).contains("Results", "3.00 µs", "more cases");
  }

  @Test
  void onlyATerminalGetsColour() {
    StringWriter terminal = new StringWriter();
    ClosingScreen.of(GPU).write(Format.TEXT, new ColourTerminal(terminal));
    assertThat(terminal.toString()).contains("\u001b[1mKey figures\u001b[0m");
    assertThat(terminal.toString().replaceAll("\u001b\\[[\\d;]+m", "")).isEqualTo(screen(GPU));
  }

  private static CaseResult[] sweep(int cases) {
    return IntStream.rangeClosed(1, cases)
        .mapToObj(n -> Samples.ok(Samples.key("a.B.run", "n=" + n), Samples.forks("us/op", n)))
        .toArray(CaseResult[]::new);
  }

  private static String screen(Run run) {
    String text = ClosingScreen.of(run).render(Format.TEXT);
    assertThat(text.lines()).hasSizeLessThanOrEqualTo(50).allMatch(line -> line.length() <= 100);
    return text;
  }
}

package org.clgauge.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.clgauge.document.Document;
import org.clgauge.document.Format;
import org.clgauge.document.ReportWriter;
import org.clgauge.results.CaseResult;
import org.clgauge.results.JmhSettings;
import org.clgauge.results.Remarks;
import org.clgauge.results.Run;
import org.clgauge.results.Samples;
import org.clgauge.results.Status;
import org.clgauge.results.SuiteRuns;
import org.clgauge.results.store.RunFolder;
import org.junit.jupiter.api.Test;

class RunsReportTest {
  private static final String SWEEP =
      """
      Transfer.toDevice host=pinned size=4KiB | bandwidth=0.4
      Transfer.toDevice host=pinned size=1MiB | bandwidth=30
      Transfer.toDevice host=pinned size=256MiB | bandwidth=50
      Transfer.toDevice host=pageable size=4KiB | bandwidth=0.3
      Transfer.toDevice host=pageable size=1MiB | bandwidth=6
      Transfer.toDevice host=pageable size=256MiB | bandwidth=7
      """;

  @Test
  void aRunHasOnePowerFigureAndNoneAboveItsLimit() {
    Run stored = RunFolder.read(Path.of("results/reference/h200-standard"));
    Pattern watts = Pattern.compile("(\\d+ to )?\\d+ W\\b");
    String page =
        new SummaryReport(List.of(stored)).document().html().replaceAll("(?s)<script>.*", "");
    for (String output : List.of(page, ReportWriter.text(SummaryReport.of(stored), Format.TEXT))) {
      assertThat(watts.matcher(output).results().map(MatchResult::group))
          .containsExactly(stored.conditions().get("power"));
    }
  }

  @Test
  void aRunKeepsItsColourInEveryChartThoughAnotherLacksSomeCases() throws IOException {
    Run first = SuiteRuns.of(SWEEP).named("first");
    Run second =
        SuiteRuns.of(SWEEP + SuiteRuns.GPU.replaceAll("(?m)^Transfer.*\\n", "")).named("second");
    Map<String, Set<String>> colours = new TreeMap<>();
    for (JsonNode chart : charts(first, second)) {
      for (JsonNode run : chart.findValues("run")) {
        colours
            .computeIfAbsent(run.get("name").asText(), unseen -> new TreeSet<>())
            .add(run.get("colour").asText());
      }
    }
    assertThat(colours).isEqualTo(Map.of("first", Set.of("BLUE"), "second", Set.of("ORANGE")));
  }

  @Test
  void bandwidthHasALinearAxisOnWhichItsKneeShows() throws IOException {
    JsonNode curves = charts(SuiteRuns.of(SWEEP)).findParents("series").get(0);
    assertThat(curves.at("/y/logBase").asInt(-1)).isZero();
    assertThat(curves.at("/y/labels")).map(JsonNode::asText).startsWith("0").contains("50 GB/s");
  }

  @Test
  void aUsersKernelIsADotUnderTheRoofAtItsOperationsAByte() throws IOException {
    Run roof =
        SuiteRuns.of(
            """
            Roofline.sweep intensity=0.25 | throughput=750 bandwidth=3000
            Roofline.sweep intensity=64 | throughput=64000 bandwidth=1000
            """);
    Run kernel =
        SuiteRuns.of(
            new CaseResult(
                Samples.key("org.clgauge.bench.UserKernel.launch"),
                Status.OK,
                null,
                Map.of(
                    "throughput", Samples.forks("GOP/s", 4000),
                    "bandwidth", Samples.forks("GB/s", 500)),
                JmhSettings.UNKNOWN,
                Remarks.NONE));

    JsonNode roofline =
        charts(roof.named("card"), kernel.named("mine")).findParents("series").get(0);

    assertThat(roofline.get("series").findValuesAsText("name"))
        .containsExactly("measured roof", "card", "your kernel", "mine");
    assertThat(roofline.at("/series/1/points/0/x").asDouble()).isEqualTo(8);
    assertThat(roofline.at("/series/1/points/0/y/value").asDouble()).isEqualTo(4000);
    assertThat(roofline.at("/y/labels")).map(JsonNode::asText).contains("10 TFLOP/s");
  }

  private static JsonNode charts(Run... runs) throws IOException {
    String html = new SummaryReport(List.of(runs)).document().html();
    String start = "id=\"data\">";
    return new ObjectMapper().readTree(html.substring(html.indexOf(start) + start.length()));
  }

  @Test
  void aRateAboveItsLimitIsExplainedInTheTextAndOnThePage() {
    Run stored = RunFolder.read(Path.of("src/test/resources/golden/inputs/gpu"));
    CaseResult fma =
        stored.cases().stream()
            .filter(one -> one.key().title().equals("Compute.fma type=float"))
            .findFirst()
            .orElseThrow();
    Map<Integer, String> explanations =
        Map.of(67_500, "has reached the limit", 80_000, "runs faster than the clock");

    for (int rate : List.of(66_000, 67_500, 80_000)) {
      Document both =
          SummaryReport.of(
                  stored.withCases(
                      List.of(
                          new CaseResult(
                              fma.key(),
                              Status.OK,
                              null,
                              Map.of("throughput", Samples.forks("GOP/s", rate)),
                              JmhSettings.UNKNOWN,
                              Remarks.NONE))))
              .document();
      for (String output : List.of(both.render(Format.MARKDOWN), both.html())) {
        assertThat(
                explanations.keySet().stream().filter(at -> output.contains(explanations.get(at))))
            .containsExactlyElementsOf(rate == 66_000 ? List.of() : List.of(rate));
      }
    }
  }

  @Test
  void storedSizesAndClocksAreWrittenLikeAllOthers() {
    Remarks capped =
        new Remarks(
            List.of(),
            Map.of("stoppedBy", "the cap of 10457 MiB", "size", "146591680KiB"),
            Map.of(),
            List.of(),
            List.of());
    Run stored = RunFolder.read(Path.of("src/test/resources/golden/inputs/gpu"));
    Run run = stored.withCases(List.of(Samples.with(stored.cases().get(0), capped)));

    assertThat(ReportWriter.text(SummaryReport.of(run), Format.MARKDOWN))
        .contains("the cap of 10.2 GiB", "held 140 GiB", "1,980 MHz");
  }
}

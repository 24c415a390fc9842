package org.clgauge.results.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.clgauge.document.Format;
import org.clgauge.document.ReportWriter;
import org.clgauge.engine.plan.BenchmarkSpec;
import org.clgauge.engine.plan.Catalogue;
import org.clgauge.health.Checkup;
import org.clgauge.report.SummaryReport;
import org.clgauge.results.BenchmarkInfo;
import org.clgauge.results.CaseKey;
import org.clgauge.results.CaseResult;
import org.clgauge.results.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OlderRunsTest {
  /** The figures are those that release 0.2.0 printed when it made this run. */
  @Test
  void aHealthRunOfTheLastReleaseKeepsItsKeyFiguresAndLimits() {
    Checkup checkup = Checkup.of(RunFolder.read(Path.of("src/test/resources/runs/0.2.0-health")));

    assertThat(checkup.figures())
        .extracting(figure -> figure.key().name())
        .containsExactly("memory", "float", "double", "matrix", "to_device", "to_host");
    assertThat(checkup.figures().get(0).ofLimit()).isEqualTo(0.31957291269187854);
    assertThat(checkup.figures().get(0).outcome()).hasToString("bad");
  }

  @Test
  void aBurnOfTheLastReleaseKeepsItsVerdictAndItsFigures() {
    Run burn = RunFolder.read(Path.of("src/test/resources/runs/0.2.0-burn"));

    assertThat(ReportWriter.text(SummaryReport.of(burn), Format.TEXT))
        .contains("passed the burn", "checked 9,100 kernel launches")
        .containsPattern("matrix rate +861 TFLOP/s +866 TFLOP/s +876 TFLOP/s")
        .containsPattern("power +655 W +675 W +704 W");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/test/resources/runs/format-1",
        "src/test/resources/runs/0.2.0-units",
        "src/test/resources/runs/0.2.0-standard"
      })
  void anOldCaseHasTheBoundsAndKeyFiguresThatItsBenchmarkDeclaresToday(String folder) {
    Run run = RunFolder.read(Path.of(folder));
    Map<String, BenchmarkInfo> today =
        Catalogue.all().stream()
            .collect(Collectors.toMap(BenchmarkSpec::name, BenchmarkSpec::info));

    for (CaseResult result : run.cases()) {
      CaseKey key = result.key();
      BenchmarkInfo declared = today.get(key.benchmark());
      assertThat(run.benchmarks().get(key.benchmark()).keyFiguresOf(key))
          .extracting(BenchmarkInfo.KeyFigure::name)
          .as(key.title())
          .isEqualTo(
              declared.keyFiguresOf(key).stream().map(BenchmarkInfo.KeyFigure::name).toList());
      for (String metric : result.metrics().keySet()) {
        assertThat(run.boundOf(key, metric).map(BenchmarkInfo.Bound::resource))
            .as(key.title())
            .isEqualTo(declared.boundOf(key, metric).map(BenchmarkInfo.Bound::resource));
      }
    }
  }
}

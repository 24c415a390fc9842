package org.clgauge.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.clgauge.compare.Comparison;
import org.clgauge.compare.ComparisonReport;
import org.clgauge.compare.Criteria;
import org.clgauge.fleet.Fleet;
import org.clgauge.fleet.FleetReport;
import org.clgauge.history.History;
import org.clgauge.history.HistoryReport;
import org.clgauge.report.SummaryReport;
import org.clgauge.results.Run;
import org.clgauge.results.store.Inputs;
import org.clgauge.testing.Firefox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Chromium's tests check what pages show. This checks that each kind of page works in Firefox too.
 */
class FirefoxIT {
  private static final Path INPUTS = Path.of("src/test/resources/golden/inputs");

  @TempDir Path folder;

  @Test
  void everyKindOfPageIsDrawnWithinItsWidthAndAnswersTheMouse() throws Exception {
    Run base = Inputs.pooled(INPUTS.resolve("base"));
    Run next = Inputs.pooled(INPUTS.resolve("new"));
    List<Document> pages =
        List.of(
            new SummaryReport(List.of(next)).document(),
            new SummaryReport(List.of(base, next)).document(),
            new ComparisonReport(Comparison.of(base, next, Criteria.DEFAULT), true).document(),
            new HistoryReport(History.of(Inputs.each(INPUTS.resolve("nights")), Criteria.DEFAULT))
                .document(),
            new FleetReport(
                    Fleet.of(
                        Inputs.each(INPUTS.resolve("fleet-after")),
                        Inputs.each(INPUTS.resolve("fleet-before")),
                        Criteria.DEFAULT))
                .document());
    try (Firefox firefox = new Firefox(Files.createDirectory(folder.resolve("profile")))) {
      for (int at = 0; at < pages.size(); at++) {
        int width = at % 2 == 0 ? 400 : 1200;
        firefox.show(Files.writeString(folder.resolve(at + ".html"), pages.get(at).html()), width);
        assertThat(firefox.run(String[].class, "figures.drawAll();" + PageIT.CROWDED_LABELS))
            .isEmpty();
        assertThat(
                firefox.run(
                    Boolean[].class,
                    "return [...document.querySelectorAll('figure')].map(one => !!one.querySelector('.plot text'))"))
            .isNotEmpty()
            .containsOnly(true);
        assertThat(firefox.run(Integer.class, "return document.documentElement.scrollWidth"))
            .isLessThanOrEqualTo(width);
        int[] mark = firefox.run(int[].class, OPEN_A_ROW);
        assertThat(firefox.tipAt(mark[0], mark[1] + 8)).isNotBlank();
      }
      assertThat(firefox.console()).isEmpty();
    }
  }

  /** Sorts the last table, opens a row, and returns the place of a point in its chart. */
  private static final String OPEN_A_ROW =
      """
      const table = [...document.querySelectorAll('table:has(.opens)')].pop();
      table.querySelector('th button').click();
      table.querySelector('.opener button').click();
      const plot = table.querySelector('.plot');
      plot.scrollIntoView({ block: 'center' });
      await settled();
      const points = Object.keys(SHAPES).map(name => `path[fill="${currentColours()[name]}"]`);
      const { x, y } = plot.querySelector(points.join()).getBoundingClientRect();
      return [x, y].map(Math.round);
      """;
}

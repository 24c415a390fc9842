package org.clgauge.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.clgauge.report.SummaryReport;
import org.clgauge.results.store.RunFolder;
import org.clgauge.testing.InBothBrowsers;
import org.clgauge.testing.Tab;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a reader sees of a burn and of the key figures, in both browsers. */
@Tag("long")
class HealthPagesIT extends InBothBrowsers {
  @TempDir Path folder;

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("browsers")
  void aBurnAdvisesNoForksAndEndsWithItsOwnTable(Tab tab) throws Exception {
    SummaryReport burn = SummaryReport.of(RunFolder.read(Path.of("results/reference/h200-burn")));

    assertThat(visibleText(tab, burn))
        .contains("passed the burn", "Matrix rate")
        .doesNotContain("-f 5", "org.clgauge");
    assertThat(
            tab.run(
                String.class,
                "return [...document.querySelectorAll('table')].pop().querySelector('th').textContent"))
        .isEqualTo("over the burn");
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("browsers")
  void onlyARateAboveItsLimitIsExplained(Tab tab) throws Exception {
    String why = "above its limit when the card runs faster than the clock that it reports";

    assertThat(visibleText(tab, SummaryReport.of(Cards.H100.run(1, 1.25, 1, "")))).contains(why);
    assertThat(visibleText(tab, SummaryReport.of(Cards.H100.run()))).doesNotContain(why);
  }

  private String visibleText(Tab tab, SummaryReport report) throws Exception {
    Path page = Files.createTempFile(folder, "page", ".html");
    tab.show(Files.writeString(page, report.document().html()), 1200);
    return tab.run(String.class, "return document.body.innerText");
  }
}

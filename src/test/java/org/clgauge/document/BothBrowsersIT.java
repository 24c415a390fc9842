package org.clgauge.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.clgauge.report.SummaryReport;
import org.clgauge.results.Run;
import org.clgauge.results.store.Inputs;
import org.clgauge.testing.InBothBrowsers;
import org.clgauge.testing.Tab;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.Keys;

/** What a reader does on a page, with the pointer and the keyboard, in Chromium and in Firefox. */
@Tag("long")
class BothBrowsersIT extends InBothBrowsers {
  /** Each script may use these. */
  private static final String HELPERS =
      """
      const all = (selector, within = document) => [...within.querySelectorAll(selector)];
      const figure = async title => {
        const found = all('figure').find(one => one.querySelector('b').textContent === title);
        found.scrollIntoView({ block: 'center' });
        await settled();
        return found;
      };
      const painted = (within, how, ink) => all(`.plot path[${how}="${currentColours()[ink]}"]`, within);
      """;

  private static final String TIP =
      "return document.querySelector('.tip:not([hidden])')?.textContent";

  @TempDir static Path folder;

  private static Path twins;
  private static Path wideTable;
  private Tab tab;

  /** The same run twice, so that every line of one lies exactly on a line of the other. */
  @BeforeAll
  static void start() throws Exception {
    Run whole = Inputs.pooled(Path.of("results/reference/h200-standard"));
    Run run =
        whole.withCases(
            whole.cases().stream()
                .filter(
                    one -> one.key().shortName().matches("(KernelTime|MemoryLatency|Roofline).*"))
                .toList());
    twins =
        write(
            "twins", new SummaryReport(List.of(run.named("left"), run.named("right"))).document());
    Table<Integer> table =
        new Table<>(IntStream.range(0, 3).boxed().toList())
            .key("case", row -> "MemoryBandwidth.triad size=auto stride=" + row);
    IntStream.range(0, 9).forEach(at -> table.number("a long heading " + at, row -> "1,234 GB/s"));
    table.notes(row -> List.of("A note that must be read to its end. ".repeat(4)));
    wideTable =
        write(
            "wide",
            new Document()
                .cards(List.of(Card.of(Tone.PLAIN, "Options", "").withCode("-DTILE=16")))
                .table(table));
  }

  /** One test, since loading and drawing the page takes most of the time. */
  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("browsers")
  void anOverlayOfEqualRuns(Tab browser) throws Exception {
    tab = browser;
    tab.show(twins, 1920);
    eachRunsMarkCanBeSeenAndPointedAt();
    eachRunHasARoofAndNoPhaseHasItsColour();
    theKeysReachEveryValue();
    theLegendHidesARunInEveryChart();
    anOpenedRowIsInViewAndSurvivesSorting();
    quantitiesAreWrittenOneWay();
  }

  private void eachRunsMarkCanBeSeenAndPointedAt() throws Exception {
    int[][] marks =
        run(
            int[][].class,
            """
            const chart = await figure('Latency by size');
            return ['BLUE', 'ORANGE'].map(ink => {
              const { x, y, width, height } = painted(chart, 'fill', ink)[0].getBoundingClientRect();
              const line = Math.max(...painted(chart, 'stroke', ink).map(one => +one.getAttribute('stroke-width')));
              return [x + width / 2, y + height / 2, line].map(Math.round);
            });
            """);
    assertThat(marks[1][0] - marks[0][0]).as("the gap between the symbols").isBetween(8, 10);
    assertThat(marks[0][2]).as("the width of the lower line").isGreaterThan(marks[1][2] + 1);
    assertThat(tab.tipAt(marks[0][0], marks[0][1])).startsWith("left: ").doesNotContain("right");
    assertThat(tab.tipAt(marks[1][0], marks[1][1])).startsWith("right: ").doesNotContain("left");
    tab.pointAt(1, 1);
  }

  private void eachRunHasARoofAndNoPhaseHasItsColour() throws Exception {
    assertThat(
            run(
                int[].class,
                """
                const roofline = await figure('Roofline');
                return ['BLUE', 'ORANGE'].map(ink => painted(roofline, 'stroke', ink)
                  .filter(line => line.getAttribute('stroke-dasharray') && line.getBBox().width > 100).length);
                """))
        .containsExactly(1, 1);
    assertThat(
            run(
                String[].class,
                """
                const stacks = await figure('Where the time goes');
                return Object.keys(SHAPES).filter(ink => painted(stacks, 'fill', ink).some(one => one.getBoundingClientRect().width > 12));
                """))
        .contains("INDIGO")
        .doesNotContain("BLUE", "ORANGE");
  }

  private void theKeysReachEveryValue() throws Exception {
    String[] values =
        run(
            String[].class,
            """
            const chart = await figure('Latency by size');
            all('.legend button', chart).pop().focus();
            return data[chart.dataset.chart].series.flatMap(series => series.points.map(point => point.y.tip));
            """);
    tab.press(Keys.TAB);
    List<String> reached = new ArrayList<>();
    while (reached.size() < values.length) {
      tab.press(Keys.ARROW_RIGHT);
      reached.add(run(String.class, TIP));
    }
    assertThat(reached).hasSizeGreaterThan(5).containsExactly(values);
    tab.press(Keys.ARROW_UP);
    assertThat(run(String.class, TIP)).isEqualTo(values[values.length / 2 - 1]);
    tab.press(Keys.ESCAPE);
    assertThat(run(String.class, TIP)).isNull();
  }

  private void theLegendHidesARunInEveryChart() throws Exception {
    String inks =
        """
        figures.drawAll();
        return ['BLUE', 'ORANGE'].filter(ink => painted(document, 'fill', ink).length > 0);
        """;
    run(Object.class, "all('.legend button', await figure('Roofline'))[0].focus()");
    tab.press(Keys.SPACE);
    assertThat(run(String[].class, inks)).containsExactly("ORANGE");
    tab.press(Keys.SPACE);
    assertThat(
            run(Integer.class, "return painted(await figure('Roofline'), 'fill', 'BLUE').length"))
        .isPositive();
  }

  private void anOpenedRowIsInViewAndSurvivesSorting() throws Exception {
    run(
        Object.class,
        """
        const row = all('tr.opens').filter(one => one.cells[3].textContent === 'time').pop();
        row.scrollIntoView({ block: 'end' });
        row.querySelector('button').focus();
        """);
    tab.press(Keys.ENTER);
    assertThat(
            run(
                Double.class,
                "return innerHeight - all('td figure')[0].getBoundingClientRect().bottom"))
        .isBetween(0.0, 100.0);
    String opened =
        """
        const rows = all('tr:has([aria-expanded=true])');
        rows[0].scrollIntoView();
        await settled();
        return rows.map(row => row.textContent + row.nextSibling.textContent);
        """;
    String[] before = run(String[].class, opened);
    assertThat(before).singleElement().asString().contains("fork 1");
    run(
        Object.class,
        "[1, 2].forEach(() => all('table').pop().querySelector('th button').click())");
    assertThat(run(String[].class, opened)).containsExactly(before);
  }

  private void quantitiesAreWrittenOneWay() throws Exception {
    run(Object.class, "all('td .plot')[0].focus()");
    tab.press(Keys.HOME);
    assertThat(run(String.class, TIP)).matches("fork 1, iteration 1\n[\\d.]{3,4} [nµm]s");
    assertThat(run(String[].class, "return all('dl div').map(fact => fact.textContent)"))
        .filteredOn(fact -> fact.matches("Power\\d+ to \\d+ W"))
        .hasSize(2);
    assertThat(
            run(
                String.class,
                "return all('main :is(li, td, text)').map(one => one.textContent).join()"))
        .doesNotContain("drew")
        .doesNotContainPattern("\\d{5}[KM]iB|\\d [num]s/op|\\.\\d{5}");
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("browsers")
  void notesFitTheScreenAndThePaperAndCodeCanBeCopied(Tab browser) throws Exception {
    tab = browser;
    tab.show(wideTable, 1920);
    String cutOff =
        "return all('tbody td').pop().getBoundingClientRect().right - all('.scroll')[0].getBoundingClientRect().right";
    assertThat(run(Double.class, cutOff)).isLessThan(1);
    run(
        Object.class,
        "addEventListener('copy', () => { window.copied = String(getSelection()); }); all('.copy')[0].focus()");
    tab.press(Keys.ENTER);
    assertThat(run(String.class, "return window.copied")).isEqualToIgnoringNewLines("-DTILE=16");
    assertThat(run(Double.class, "dispatchEvent(new Event('beforeprint'));" + cutOff))
        .isLessThan(1);
  }

  private <T> T run(Class<T> type, String script) throws Exception {
    return tab.run(type, HELPERS + script);
  }

  private static Path write(String name, Document page) throws Exception {
    return Files.writeString(folder.resolve(name + ".html"), page.html());
  }
}

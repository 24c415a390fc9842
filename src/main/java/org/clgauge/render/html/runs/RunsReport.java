package org.clgauge.render.html.runs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.clgauge.model.Run;
import org.clgauge.model.machine.Environment;
import org.clgauge.render.Scaled;
import org.clgauge.render.html.Block;
import org.clgauge.render.html.HtmlPage;
import org.clgauge.render.html.Section;
import org.clgauge.render.html.chart.Chart;

/** The report of one run, or of several laid over each other. */
public final class RunsReport {
  /** Printing draws them all, and nobody reads more. The table has every case. */
  private static final int MOST_CHARTS = 300;

  private RunsReport() {}

  public static HtmlPage of(List<Run> runs) {
    List<Input> inputs = Input.of(runs);
    List<Measured> cases =
        inputs.stream()
            .flatMap(input -> input.run().cases().stream().map(one -> new Measured(input, one)))
            .toList();
    List<Section> sections = questions(cases);
    List<String> headings = sections.stream().map(Section::heading).toList();
    List<Block> head =
        inputs.stream().flatMap(input -> RunHead.of(input, headings).stream()).toList();
    sections.add(
        Section.of(
            "All numbers",
            new Block.Paragraph(
                "Whiskers and ± are 95 % intervals over forks, and small rings are single forks."
                    + " Open a row to see every iteration of every fork."),
            CaseGrid.of(cases)));
    return new HtmlPage(title(inputs), head, sections);
  }

  private static String title(List<Input> inputs) {
    if (inputs.size() > 1) {
      return inputs.size() > 3
          ? Scaled.count(inputs.size(), "run")
          : inputs.stream().map(Input::name).collect(joining(" and "));
    }
    Environment environment = inputs.get(0).run().environment();
    return environment == null ? inputs.get(0).name() : environment.device().name();
  }

  private static List<Section> questions(List<Measured> cases) {
    List<Section> sections = new ArrayList<>();
    int charted = 0;
    for (List<Measured> answers : Groups.by(cases, Measured::question).values()) {
      List<Chart> charts = ChartChoice.of(answers);
      List<Chart> shown = charts.stream().limit(MOST_CHARTS - charted).toList();
      charted += shown.size();
      sections.add(
          Section.of(
              answers.get(0).question(),
              new Block.Charts(shown),
              new Block.Footnotes(SmallPrint.of(answers))));
      if (shown.size() < charts.size()) {
        String text = "A page holds " + MOST_CHARTS + " charts. The table below has every case.";
        sections.add(Section.of("Further cases", new Block.Paragraph(text)));
        break;
      }
    }
    return sections;
  }
}

package org.clgauge.render.html.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.clgauge.analysis.compare.Change;
import org.clgauge.analysis.compare.Comparison;
import org.clgauge.analysis.compare.Verdict;
import org.clgauge.model.Run;
import org.clgauge.render.CaseTitles;
import org.clgauge.render.Scaled;
import org.clgauge.render.compare.ComparisonPage;
import org.clgauge.render.html.Block;
import org.clgauge.render.html.Block.Card;
import org.clgauge.render.html.HtmlPage;
import org.clgauge.render.html.Origin;
import org.clgauge.render.html.Section;

/** A comparison as a page: the outcome, what differs, the changes as charts, and every row. */
public final class ComparisonReport {
  private static final int MOST_BROKEN = 12;

  private ComparisonReport() {}

  public static HtmlPage of(Comparison comparison) {
    CaseTitles titles = new CaseTitles(comparison.rows().stream().map(Change::key).toList());
    ComparisonPage words = new ComparisonPage(comparison);
    List<Block> head = new ArrayList<>();
    head.add(new Block.Paragraph(String.join(". ", words.totals()) + "."));
    head.add(new Block.Cards(broken(comparison, titles)));
    head.addAll(side("Base", comparison.base()));
    head.addAll(side("New", comparison.next()));

    List<Section> sections = new ArrayList<>();
    if (!comparison.environmentChanges().isEmpty()) {
      sections.add(Section.of("What differs", Block.Grid.of(words.environment(Integer.MAX_VALUE))));
    }
    List<Change> drawable = comparison.rows().stream().filter(RatioCharts::canShow).toList();
    if (!drawable.isEmpty()) {
      sections.add(changes(drawable, titles));
    }
    sections.add(
        Section.of(
            "All rows",
            new Block.Paragraph("Open a row to see every iteration of both sides' forks."),
            ChangeGrid.of(comparison, titles)));
    return new HtmlPage(words.outcome(), head, sections);
  }

  private static Section changes(List<Change> rows, CaseTitles titles) {
    List<Change> shown = rows.stream().limit(RatioCharts.MOST_ROWS).toList();
    List<Block> blocks = new ArrayList<>();
    if (shown.size() < rows.size()) {
      blocks.add(
          new Block.Paragraph(
              "The %d most urgent of %s. The table below has all."
                  .formatted(shown.size(), Scaled.count(rows.size()))));
    }
    blocks.add(new Block.Charts(new RatioCharts(titles).of(shown)));
    return new Section("Changes, the worst first", blocks);
  }

  /** They have no ratio, so no chart shows them. */
  private static List<Card> broken(Comparison comparison, CaseTitles titles) {
    return comparison.rows().stream()
        .filter(row -> row.verdict() == Verdict.BROKEN)
        .limit(MOST_BROKEN)
        .map(
            row ->
                Card.failure(
                    "broken: " + titles.of(row.key()),
                    Objects.requireNonNullElse(row.judgement().reason(), "")))
        .toList();
  }

  private static List<Block> side(String name, Run run) {
    return List.of(
        new Block.Subheading(name), Origin.of(run), new Block.Cards(Origin.warnings(run)));
  }
}

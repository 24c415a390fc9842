package org.clgauge.render.html.fleet;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.clgauge.analysis.fleet.Baseline;
import org.clgauge.analysis.fleet.Fleet;
import org.clgauge.analysis.fleet.Group;
import org.clgauge.analysis.fleet.Moves;
import org.clgauge.analysis.fleet.Notice;
import org.clgauge.analysis.fleet.Standing;
import org.clgauge.render.CaseTitles;
import org.clgauge.render.Scaled;
import org.clgauge.render.compare.ChangeTable;
import org.clgauge.render.fleet.FleetPage;
import org.clgauge.render.html.Block;
import org.clgauge.render.html.Block.Cell;
import org.clgauge.render.html.Block.Tone;
import org.clgauge.render.html.HtmlPage;
import org.clgauge.render.html.Section;
import org.clgauge.render.html.series.Parts;
import org.clgauge.render.series.Shifts;
import org.clgauge.render.table.Column;

/** A fleet as a page: who stands out, and for each model the distribution of every metric. */
public final class FleetReport {
  /** With a baseline, every metric of every device may be news. */
  private static final int MOST_NOTICES = 5000;

  private FleetReport() {}

  public static HtmlPage of(Fleet fleet) {
    FleetPage words = new FleetPage(fleet);
    CaseTitles titles = words.titles();
    List<Block> head = new ArrayList<>();
    words.facts().forEach(fact -> head.add(new Block.Paragraph(fact)));
    head.add(Parts.warnings(fleet.warnings()));
    head.add(
        new Block.Footnotes(
            fleet.incomplete().stream()
                .map(member -> "Warning: the run of " + member.name() + " is incomplete")
                .toList()));

    List<Section> sections = new ArrayList<>();
    if (!fleet.notices().isEmpty()) {
      sections.add(notices(fleet, titles));
    }
    Baseline baseline = fleet.baseline();
    for (Group group : fleet.groups()) {
      String model = FleetPage.nameOf(group.model());
      if (!group.spreads().isEmpty()) {
        sections.add(new Section(model + ", against each other", SpreadCharts.of(group, titles)));
      }
      if (baseline != null) {
        List<Moves> moves =
            baseline.moves().stream()
                .filter(one -> Objects.equals(one.model(), group.model()))
                .toList();
        if (!moves.isEmpty()) {
          sections.add(
              new Section(
                  model + ", against the baseline", new MoveCharts(baseline, titles).of(moves)));
        }
      }
    }
    return new HtmlPage(words.outcome(), head, sections);
  }

  static Tone tone(List<Standing> standings) {
    if (standings.stream().anyMatch(Standing::isBadNews)) {
      return Tone.BAD;
    }
    return standings.isEmpty() ? Tone.PLAIN : Tone.WARNING;
  }

  private static Section notices(Fleet fleet, CaseTitles titles) {
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.key("verdict"),
                Column.key("device"),
                Column.key("model"),
                Column.key("against")));
    columns.addAll(Shifts.columns("reference", "value"));
    columns.add(Column.text("notes"));
    List<Block.Line> lines =
        fleet.notices().stream()
            .limit(MOST_NOTICES)
            .map(notice -> line(fleet, notice, titles))
            .toList();
    List<Block> blocks = new ArrayList<>();
    if (lines.size() < fleet.notices().size()) {
      blocks.add(
          new Block.Paragraph(
              "The %s most urgent of %s. --format csv has all."
                  .formatted(Scaled.count(lines.size()), Scaled.count(fleet.notices().size()))));
    }
    blocks.add(new Block.Grid(columns, lines).withoutEmptyColumns());
    return new Section("What stands out", blocks);
  }

  private static Block.Line line(Fleet fleet, Notice notice, CaseTitles titles) {
    List<Cell> cells = new ArrayList<>();
    cells.add(Cell.of(notice.standing().toString()));
    cells.add(Cell.of(notice.subject()));
    cells.add(Cell.of(fleet.groups().size() == 1 ? "" : FleetPage.nameOf(notice.model())));
    cells.add(Cell.of(fleet.baseline() == null ? "" : notice.against().toString()));
    cells.addAll(Parts.cells(titles, notice.key(), notice.shift()));
    cells.add(Cell.of(ChangeTable.brief(Objects.requireNonNullElse(notice.reason(), ""))));
    return new Block.Line(cells, tone(List.of(notice.standing())), List.of());
  }
}

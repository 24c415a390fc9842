package org.clgauge.render.fleet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.clgauge.analysis.fleet.Notice;
import org.clgauge.analysis.fleet.Notice.Against;
import org.clgauge.analysis.series.Shift;
import org.clgauge.render.CaseTitles;
import org.clgauge.render.compare.ChangeTable;
import org.clgauge.render.series.Shifts;
import org.clgauge.render.table.Column;
import org.clgauge.render.table.Footnotes;
import org.clgauge.render.table.Table;
import org.jspecify.annotations.Nullable;

/** The notices of one model. What many devices share takes one row, which names them all. */
record NoticeTable(String model, Against against, List<Notice> notices) {
  /** Up to this many devices have a row each, with their own numbers. */
  private static final int MOST_APART = 3;

  String heading() {
    return model + (against == Against.GROUP ? ", against each other" : ", against the baseline");
  }

  Table table(CaseTitles titles, Footnotes footnotes) {
    List<Column> columns = new ArrayList<>(List.of(Column.key("verdict"), Column.key("device")));
    columns.addAll(
        against == Against.GROUP
            ? Shifts.columns("median", "best fork")
            : Shifts.columns("earlier", "now"));
    columns.add(Column.text("notes"));
    List<List<String>> rows = new ArrayList<>();
    for (List<Notice> alike : alike()) {
      if (alike.size() <= MOST_APART) {
        alike.forEach(notice -> rows.add(cells(notice, notice.subject(), titles, footnotes)));
      } else {
        // They are sorted by size.
        Notice middle = alike.get(alike.size() / 2);
        String names =
            alike.stream().map(Notice::subject).sorted().collect(Collectors.joining(", "));
        String intro = middle.shift() == null ? "" : "the row shows the middle one of ";
        String count = alike.size() + " devices (" + footnotes.add(intro + names) + ")";
        rows.add(cells(middle, count, titles, footnotes));
      }
    }
    return new Table(columns, rows).withoutEmptyColumns();
  }

  private Collection<List<Notice>> alike() {
    return notices.stream()
        .collect(Collectors.groupingBy(NoticeTable::gist, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private static List<@Nullable Object> gist(Notice notice) {
    Shift shift = notice.shift();
    String reason = notice.reason();
    return Arrays.asList(
        notice.standing(),
        notice.member() == null,
        notice.key(),
        shift == null ? null : shift.metric(),
        reason == null ? null : ChangeTable.brief(reason));
  }

  private static List<String> cells(
      Notice notice, String device, CaseTitles titles, Footnotes footnotes) {
    List<String> cells = new ArrayList<>(List.of(notice.standing().toString(), device));
    cells.addAll(Shifts.cells(titles, notice.key(), notice.shift()));
    cells.add(Shifts.note(footnotes, notice.reason()));
    return cells;
  }
}

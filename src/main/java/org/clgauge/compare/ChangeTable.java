package org.clgauge.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.clgauge.document.Phrases;
import org.clgauge.document.Table;
import org.clgauge.document.Tone;
import org.clgauge.document.chart.Chart;
import org.clgauge.document.chart.Colour;
import org.clgauge.document.chart.Forks;
import org.clgauge.document.chart.Key;
import org.clgauge.results.CaseResult;
import org.clgauge.results.CaseTitles;
import org.clgauge.results.DataWarnings;
import org.clgauge.results.Measurement;
import org.clgauge.results.Scaled;
import org.clgauge.results.Warning;
import org.clgauge.results.stats.Interval;
import org.jspecify.annotations.Nullable;

/** Rows of a comparison. In HTML each opens to show the forks of both sides. */
final class ChangeTable {
  /** An interval from two forks can span many powers of ten, whose digits say nothing. */
  private static final double LARGEST_SHOWN = 10;

  private static final Key BASE = new Key("base", Colour.BLUE);
  private static final Key NEW = new Key("new", Colour.ORANGE);

  private ChangeTable() {}

  /** Without the statistics, so that it fits a terminal. Only failures have a note. */
  static Table<Change> brief(List<Change> rows, CaseTitles titles, boolean strict) {
    boolean onlyScores = rows.stream().allMatch(row -> row.metric().equals(CaseResult.SCORE));
    return new Table<>(rows)
        .key("verdict", row -> row.verdict().toString())
        .key("case", row -> titles.of(row.key()))
        .key(
            "metric",
            row ->
                onlyScores || row.effect().unit() == null
                    ? ""
                    : CaseTitles.metric(row.key(), row.metric()))
        .number("base", row -> value(row, row.effect().base(), row.pair().base()))
        .number("new", row -> value(row, row.effect().next(), row.pair().next()))
        .number("change", row -> change(row.effect().change(), row.effect()))
        .notes(row -> row.effect().scale() == null ? notes(row) : List.of())
        .tone(row -> row.verdict().isBadNews(strict) ? Tone.BAD : Tone.PLAIN);
  }

  static Table<Change> of(List<Change> rows, CaseTitles titles, boolean strict) {
    return brief(rows, titles, strict)
        .number("95 % interval", row -> interval(row.effect()))
        .number("margin", ChangeTable::margin)
        .number("matters from", ChangeTable::floor)
        .number("could be worse by", ChangeTable::atWorst)
        .number("forks needed", ChangeTable::forksNeeded)
        .notes(ChangeTable::notes)
        .charts(ChangeTable::forks);
  }

  /** A row on one line. */
  static String inWords(Change row) {
    Effect effect = row.effect();
    String change = change(effect.change(), effect);
    String numbers =
        change.isEmpty()
            ? ""
            : ": %s → %s (%s)"
                .formatted(
                    value(row, effect.base(), row.pair().base()),
                    value(row, effect.next(), row.pair().next()),
                    change);
    return (row.verdict()
            + numbers
            + ". "
            + Objects.requireNonNullElse(row.judgement().reason(), ""))
        .strip();
  }

  /** A ratio, or on an absolute scale a difference. What is unknown is empty. */
  static String change(double change, Effect effect) {
    MetricScale scale = effect.scale();
    return scale == null || Double.isNaN(change) ? "" : scale.showChange(change);
  }

  /** A margin or a loss: a fraction, or on an absolute scale a difference. */
  static String amount(double amount, Effect effect) {
    if (effect.absolute()) {
      return Scaled.of(amount, Objects.requireNonNullElse(effect.unit(), ""));
    }
    return amount > LARGEST_SHOWN
        ? "over " + Scaled.percent(LARGEST_SHOWN)
        : Scaled.percent(amount);
  }

  private static String value(Change row, double value, @Nullable CaseResult result) {
    String unit = row.effect().unit();
    if (result != null && !result.isOk()) {
      return result.status().toString();
    }
    if (result == null || unit == null || Double.isNaN(value)) {
      return "";
    }
    return (result.remarks().atLeast().contains(row.metric()) ? "at least " : "")
        + row.notation().show(value, unit);
  }

  private static String interval(Effect effect) {
    Interval interval = effect.interval();
    String from = change(interval.low(), effect).replace(" %", "") + " to ";
    if (!effect.absolute() && interval.high() > 1 + LARGEST_SHOWN && interval.low() < 1) {
      return from + "over +" + Scaled.percent(LARGEST_SHOWN);
    }
    return interval.isKnown() ? from + change(interval.high(), effect) : "";
  }

  private static String margin(Change row) {
    double margin = row.effect().margin();
    return Double.isNaN(margin) || row.verdict() == Verdict.UNTESTED
        ? ""
        : amount(margin, row.effect());
  }

  private static String floor(Change row) {
    MetricScale scale = row.effect().scale();
    return scale == null || !scale.isSmallPhase() || row.verdict() == Verdict.SAME
        ? ""
        : amount(scale.floor(), row.effect());
  }

  private static String atWorst(Change row) {
    return row.judgement().uncertainty() == null
        ? ""
        : amount(row.judgement().atWorst(), row.effect());
  }

  private static String forksNeeded(Change row) {
    Uncertainty uncertainty = row.judgement().uncertainty();
    return uncertainty == null ? "" : uncertainty.forksInWords();
  }

  private static List<String> notes(Change row) {
    List<String> notes = new ArrayList<>();
    String reason = row.judgement().reason();
    Uncertainty uncertainty = row.judgement().uncertainty();
    if (reason != null && uncertainty == null) {
      notes.add(Phrases.excerpt(reason));
    }
    if (uncertainty != null && uncertainty.needsLargerBaseline()) {
      notes.add("Only a baseline with more forks could settle this.");
    }
    for (Warning warning : row.warnings()) {
      if (!warning.code().equals(DataWarnings.AT_LEAST.code())) {
        notes.add("warning: " + Phrases.excerpt(warning.message()));
      }
    }
    return notes;
  }

  private static List<Chart> forks(Change row) {
    String unit = Objects.requireNonNullElse(row.effect().unit(), "");
    Map<Key, Measurement> sides = new LinkedHashMap<>();
    measured(row.pair().base(), row.metric(), unit).ifPresent(base -> sides.put(BASE, base));
    measured(row.pair().next(), row.metric(), unit).ifPresent(next -> sides.put(NEW, next));
    return Forks.of(unit, sides);
  }

  private static Optional<Measurement> measured(
      @Nullable CaseResult side, String metric, String unit) {
    return Optional.ofNullable(side).map(it -> it.metrics().get(metric)).flatMap(it -> it.in(unit));
  }
}

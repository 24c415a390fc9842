package org.clgauge.render.summary;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.clgauge.analysis.findings.Findings;
import org.clgauge.analysis.findings.basis.Figure;
import org.clgauge.analysis.findings.basis.Finding;
import org.clgauge.model.CaseKey;
import org.clgauge.model.Run;
import org.clgauge.render.Scaled;
import org.clgauge.render.table.Fields;

/** A finding with its numbers put into words. */
public record FindingWords(Run run, Finding finding) {
  static final Fields<FindingWords> FIELDS =
      new Fields<FindingWords>()
          .with("input", one -> one.run.input())
          .with("code", one -> one.finding.code())
          .with("title", FindingWords::title)
          .with("text", FindingWords::text)
          .with("command", one -> one.finding.command().isEmpty() ? null : one.finding.command())
          .with("numbers", FindingWords::numbers)
          .with("cases", FindingWords::cases);

  private static final Fields<CaseKey> CASE = new Fields<CaseKey>().withCase(key -> key);

  public static List<FindingWords> of(Run run) {
    return Findings.of(run).stream().map(finding -> new FindingWords(run, finding)).toList();
  }

  public String title() {
    return finding.title().filled(FindingWords::shown);
  }

  public String text() {
    return finding.text().stream()
        .map(sentence -> sentence.filled(FindingWords::shown))
        .collect(joining(" "));
  }

  private Map<String, Amount> numbers() {
    Map<String, Amount> numbers = new LinkedHashMap<>();
    finding.figures().forEach((name, it) -> numbers.put(name, new Amount(it.value(), it.unit())));
    return numbers;
  }

  private Iterable<?> cases() {
    return CASE.objects(finding.cases());
  }

  private static String shown(Figure figure) {
    return figure.unit().equals(Figure.SHARE)
        ? Math.round(100 * figure.value()) + " %"
        : Scaled.brief(Scaled.of(figure.value(), figure.unit()));
  }

  record Amount(double value, String unit) {}
}

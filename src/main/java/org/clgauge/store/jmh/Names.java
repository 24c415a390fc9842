package org.clgauge.store.jmh;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.clgauge.model.CaseResult;

/**
 * One spelling for what JMH's versions and formats spell differently, and one copy of each text.
 */
final class Names {
  /** What a table shows for a parameter that this benchmark does not have. */
  static final String NO_VALUE = "N/A";

  private static final Pattern PERCENTILE = Pattern.compile("(?:.+:)?p[01]\\.\\d+");
  private static final Map<String, String> MODES =
      Map.of(
          "thrpt", "thrpt",
          "throughput", "thrpt",
          "avgt", "avgt",
          "averagetime", "avgt",
          "sample", "sample",
          "sampletime", "sample",
          "ss", "ss",
          "singleshottime", "ss");

  /** The middle dot, or the signs that a wrong encoding makes of it. */
  private static final Pattern DOT =
      Pattern.compile(
          "[\u00c2\u00c3\u201a]{0,3}[?[^\\p{ASCII}\\p{L}\\p{N}]]{1,6}"
              + "|\\P{ASCII}{1,6}(?=gc\\.|p[01]\\.\\d|stack$)");

  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, String> labels = new HashMap<>();

  static Optional<String> mode(String text) {
    return Optional.ofNullable(MODES.get(text.strip().toLowerCase(Locale.ROOT)));
  }

  static String notAMode(String text) {
    return Source.quote(text) + " is not a JMH mode; expected thrpt, avgt, sample or ss";
  }

  static boolean isPercentile(String metric) {
    return PERCENTILE.matcher(metric).matches();
  }

  /** Large files repeat the same few names and units in every row. */
  String shared(String text) {
    return texts.computeIfAbsent(text, first -> first);
  }

  /**
   * A secondary metric's name as JMH 1.37 writes it. Earlier versions put a middle dot before a
   * profiler's metric, and the method's name and that dot before a percentile.
   */
  String metric(String benchmark, String label) {
    String name = labels.computeIfAbsent(label, Names::withoutDots);
    int colon = name.indexOf(':');
    if (colon > 0 && benchmark.endsWith("." + name.substring(0, colon))) {
      name = shared(name.substring(colon + 1));
    }
    return name.equals(CaseResult.SCORE) ? "secondary:" + name : name;
  }

  private static String withoutDots(String label) {
    return DOT.matcher(label.strip()).replaceAll(dot -> dot.start() == 0 ? "" : ":");
  }
}

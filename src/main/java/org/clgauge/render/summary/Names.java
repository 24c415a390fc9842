package org.clgauge.render.summary;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.clgauge.model.Remarks;

/** Names for people. That of a plain JMH benchmark splits into a heading and what is under it. */
public final class Names {
  private Names() {}

  /** Such as {@code stopped by} for {@code stoppedBy}. */
  public static String words(String camelCase) {
    return camelCase.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
  }

  /** The same with a capital. */
  public static String heading(String camelCase) {
    String words = words(camelCase);
    return words.isEmpty() ? "" : Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  /** What a case noted and what was tuned for it. That it was verified goes without saying. */
  public static List<String> notes(Remarks remarks) {
    List<String> notes = new ArrayList<>();
    remarks.notes().entrySet().stream()
        .filter(note -> !note.getKey().equals("verified"))
        .forEach(note -> notes.add(words(note.getKey()) + ": " + note.getValue()));
    if (!remarks.tuned().isEmpty()) {
      notes.add(
          remarks.tuned().entrySet().stream()
              .map(Object::toString)
              .collect(Collectors.joining(" ", "tuned: ", "")));
    }
    return notes;
  }

  /** The class with its package. A text table may have cut both away. */
  public static String owner(String benchmark) {
    int dot = benchmark.lastIndexOf('.');
    return dot > 0 ? benchmark.substring(0, dot) : "Benchmarks";
  }

  public static String method(String benchmark) {
    return benchmark.substring(benchmark.lastIndexOf('.') + 1);
  }
}

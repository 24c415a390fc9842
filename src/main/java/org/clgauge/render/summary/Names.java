package org.clgauge.render.summary;

import java.util.Locale;

/** Names for people. That of a plain JMH benchmark splits into a heading and what is under it. */
public final class Names {
  private Names() {}

  /** Such as {@code stopped by} for {@code stoppedBy}. */
  public static String words(String camelCase) {
    return camelCase.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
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

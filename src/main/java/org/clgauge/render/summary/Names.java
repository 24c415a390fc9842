package org.clgauge.render.summary;

/** Splits the name of a plain JMH benchmark into a heading and what stands under it. */
final class Names {
  private Names() {}

  /** The class with its package. A text table may have cut both away. */
  static String owner(String benchmark) {
    int dot = benchmark.lastIndexOf('.');
    return dot > 0 ? benchmark.substring(0, dot) : "Benchmarks";
  }

  static String method(String benchmark) {
    return benchmark.substring(benchmark.lastIndexOf('.') + 1);
  }
}

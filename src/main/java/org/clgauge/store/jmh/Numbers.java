package org.clgauge.store.jmh;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** Numbers as JMH writes them. */
final class Numbers {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");

  private Numbers() {}

  /** A number with a decimal point and no grouping, or one of the words for those that are none. */
  static OptionalDouble plain(String text) {
    if (DECIMAL.matcher(text).matches()) {
      return OptionalDouble.of(Double.parseDouble(text));
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> OptionalDouble.of(Double.NaN);
      case "+inf", "inf", "infinity", "\u221e" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
      case "-inf", "-infinity", "-\u221e" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
      default -> OptionalDouble.empty();
    };
  }
}

package org.clgauge.store.jmh;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.clgauge.model.CaseResult;

/** Reads the result files that JMH writes. */
public final class JmhFiles {
  private JmhFiles() {}

  /** The cases of a file, in its order. */
  public static List<CaseResult> read(Path file) {
    Source source = new Source(file.toString());
    try (Reader text = Files.newBufferedReader(file)) {
      return JsonResults.read(text, source);
    } catch (IOException e) {
      throw source.error("cannot be read: " + e);
    }
  }

  /** The cases of JMH's JSON; errors name {@code where} as its place. */
  public static List<CaseResult> parseJson(String json, String where) {
    try {
      return JsonResults.read(new StringReader(json), new Source(where));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

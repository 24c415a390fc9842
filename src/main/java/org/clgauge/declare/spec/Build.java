package org.clgauge.declare.spec;

import java.io.Serializable;
import java.nio.file.Path;

/**
 * A user's source file and how to compile it.
 *
 * @param source the file's absolute path
 * @param options with the folders of {@code -I} made absolute
 */
public record Build(String source, String options) implements Serializable {
  /** What no options are called. */
  public static final String NO_OPTIONS = "default";

  public String fileName() {
    return String.valueOf(Path.of(source).getFileName());
  }
}

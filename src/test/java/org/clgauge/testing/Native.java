package org.clgauge.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Builds the C sources in {@code src/test/c}: OpenCL layers, and fake drivers. */
public final class Native {
  private static final Map<String, Path> BUILT = new ConcurrentHashMap<>();

  private Native() {}

  /** The shared library made from {@code name.c}. */
  public static Path library(String name) {
    return BUILT.computeIfAbsent(name, Native::build);
  }

  private static Path build(String name) {
    try {
      Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "native");
      Path library = folder.resolve(name + ".so");
      String source = Path.of("src/test/c", name + ".c").toAbsolutePath().toString();
      Jar.in(folder)
          .exec(
              "cc", "-shared", "-fPIC", "-O1", "-Wall", "-Werror", source, "-o", library.toString())
          .expectExit(0);
      return library;
    } catch (IOException unwritable) {
      throw new UncheckedIOException(unwritable);
    }
  }
}

package org.clgauge.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A kernel author's folder: one kernel, which options make misbehave, and specs for it. */
public record Project(Path folder) {
  private static final String SOURCE =
      """
      #include "scale.h"
      kernel void scaled(float a, global const float *x, global float *y) {
        long i = get_global_id(0);
      #if defined(TYPO)
        no_such_name;
      #elif defined(OVERRUN)
        y[i + 256] = x[i + 256];
      #elif defined(UNDERRUN)
        if (i == 0) y[-3] = 0;
      #elif defined(SKIP) || defined(SIBLING)
        if (i == 77) return;
      #elif defined(IDLE)
        return;
      #elif defined(NOT_FINITE)
        y[i] = NAN;
        return;
      #elif defined(ENDLESS)
        while (((volatile global const float *)x)[i] > 0) {}
      #elif defined(EXTRA)
      #include "extra.h"
      #endif
        if (y[i] != 1) y[256] = 0; // Only a buffer that was not restored leads here.
        y[i] += SCALE * a * x[i];
      }
      """;

  private static final String SPEC =
      """
      source = "scaled.cl"
      kernel = "scaled"
      global = 256
      args = [
        { type = "float", value = 2 },
        { type = "float[256]", fill = "random" },
        { type = "float[256]", fill = 1, output = true },
      ]
      """;

  public static Project in(Path folder) {
    Project project = new Project(folder);
    project.write("scaled.cl", SOURCE);
    project.write("scale.h", "#define SCALE 3\n");
    return project;
  }

  /** The usual spec with more lines. */
  public Path spec(String name, String lines) {
    return write(name, SPEC + lines);
  }

  /** The usual spec with a part of it replaced. */
  public Path specWith(String part, String replacement) {
    assertThat(SPEC).contains(part);
    return write("edited.toml", SPEC.replace(part, replacement));
  }

  public Path write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  public Path write(String name, byte[] bytes) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException unwritable) {
      throw new UncheckedIOException(unwritable);
    }
  }
}

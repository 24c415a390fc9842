package org.clgauge.bench.user;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.clgauge.cl.ClException;
import org.clgauge.cl.Program;
import org.clgauge.declare.link.CaseFailure;
import org.clgauge.declare.spec.Build;
import org.clgauge.measure.Evidence;
import org.clgauge.measure.OpenDevice;

/** Compiles a user's file so that the compiler's messages name it and its lines. */
public final class UserSource {
  private UserSource() {}

  public static Program build(OpenDevice device, Build build) {
    return device.own(compile(build, device.context()::build));
  }

  /** The compiler takes the source text and the options. */
  public static <T> T compile(Build build, BiFunction<String, String, T> compiler) {
    Path file = Path.of(build.source());
    Path folder = requireNonNull(file.getParent());
    try {
      String text = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
      String name = build.fileName().replaceAll("[\"\\\\]", "\\\\$0");
      Path includes = withoutSpaces(folder);
      try {
        return compiler.apply(
            "#line 1 \"" + name + "\"\n" + text + "\n",
            ("-I " + quoted(includes) + " " + build.options()).strip());
      } catch (ClException refusal) {
        throw CaseFailure.failed(
            build.fileName()
                + " does not compile: "
                + String.valueOf(refusal.getMessage()).replace(includes + File.separator, ""));
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    } finally {
      Evidence.progress();
    }
  }

  /** Drivers split options at spaces, and not all of them honour quotes. */
  private static Path withoutSpaces(Path folder) {
    if (folder.toString().matches("[\\w/\\\\:.-]+")) {
      return folder;
    }
    try {
      return Files.createSymbolicLink(Files.createTempDirectory("include").resolve("at"), folder);
    } catch (IOException noLinksHere) {
      return folder;
    }
  }

  private static String quoted(Path folder) {
    return folder.toString().contains(" ") ? "\"" + folder + "\"" : folder.toString();
  }
}

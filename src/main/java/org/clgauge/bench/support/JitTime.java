package org.clgauge.bench.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The CPU time of Java's compiler threads, by thread. They can keep a core busy for half a second
 * at any moment. Only Linux shows their time, so elsewhere it counts as zero.
 */
public record JitTime(Map<String, Long> nanosByThread) {
  private static final long NANOS_PER_TICK = 10_000_000;

  /** In a thread's file {@code stat}, counted from the end of its name. */
  private static final int USER_TICKS = 12;

  private static final int SYSTEM_TICKS = 13;

  public static JitTime now() {
    Map<String, Long> nanos = new HashMap<>();
    File[] threads = new File("/proc/self/task").listFiles();
    for (File thread : Objects.requireNonNullElse(threads, new File[0])) {
      String stat = statOf(thread);
      // Linux cuts a name such as "C2 CompilerThread0" to 15 characters.
      if (stat.contains(" CompilerThre)")) {
        String[] fields = stat.substring(stat.lastIndexOf(')')).split(" ", -1);
        long ticks = Long.parseLong(fields[USER_TICKS]) + Long.parseLong(fields[SYSTEM_TICKS]);
        nanos.put(thread.getName(), ticks * NANOS_PER_TICK);
      }
    }
    return new JitTime(nanos);
  }

  private static String statOf(File thread) {
    try {
      return Files.readString(thread.toPath().resolve("stat"), ISO_8859_1);
    } catch (IOException threadHasEnded) {
      return "";
    }
  }

  /** Compiler threads come and go, so each is compared with itself. */
  public long nanosSince(JitTime earlier) {
    long nanos = 0;
    for (Map.Entry<String, Long> thread : nanosByThread.entrySet()) {
      nanos += thread.getValue() - earlier.nanosByThread.getOrDefault(thread.getKey(), 0L);
    }
    return nanos;
  }
}

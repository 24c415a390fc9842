package org.clgauge.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.clgauge.model.BadInputException;
import org.clgauge.model.CaseKey;
import org.clgauge.model.CaseResult;
import org.clgauge.model.Run;
import org.clgauge.store.jmh.JmhFiles;

/** Opens what a user names as input: a JMH file, or a folder of several. */
public final class Inputs {
  private Inputs() {}

  /** Every run at or below the path. */
  public static List<Run> each(Path path) {
    if (Files.isDirectory(path)) {
      try (Stream<Path> entries = Files.list(path)) {
        return entries.sorted().flatMap(entry -> each(entry).stream()).toList();
      } catch (IOException e) {
        throw new BadInputException(path + ": cannot be listed: " + e, e);
      }
    }
    List<CaseResult> cases = JmhFiles.read(path);
    if (cases.isEmpty()) {
      throw new BadInputException(path + ": holds no results; repeat the run");
    }
    return List.of(Run.ofPlainFile(path.toString(), cases));
  }

  /** The same runs as one, with the forks of each case pooled. */
  public static Run pooled(Path path) {
    Map<CaseKey, List<CaseResult>> byKey = new LinkedHashMap<>();
    for (Run run : each(path)) {
      run.cases().forEach(one -> byKey.computeIfAbsent(one.key(), k -> new ArrayList<>()).add(one));
    }
    return Run.ofPlainFile(path.toString(), byKey.values().stream().map(Pool::of).toList());
  }
}

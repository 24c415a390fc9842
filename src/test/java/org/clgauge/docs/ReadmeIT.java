package org.clgauge.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.clgauge.results.store.RunFolder;
import org.clgauge.testing.Jar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's commands as they are written, in a stand-in for the repository. */
class ReadmeIT {
  /** These build the jar under test, and run this test. */
  private static final List<String> OUR_OWN_MAKING =
      List.of("scripts/test", "mvn package -DskipTests");

  @TempDir Path folder;

  @Test
  void everyCommandRuns() throws IOException {
    List<String> commands =
        Pattern.compile("(?s)```sh\n(.*?)```")
            .matcher(Files.readString(Path.of("README.md")))
            .results()
            .flatMap(block -> block.group(1).lines())
            .collect(Collectors.toCollection(ArrayList::new));
    assertThat(commands).startsWith("scripts/run --profile quick").containsAll(OUR_OWN_MAKING);
    commands.removeAll(OUR_OWN_MAKING);
    // The script ends in this very command, and it takes long.
    commands.remove("java -jar target/benchmarks.jar --profile quick");

    Files.createDirectory(folder.resolve("results"));
    for (String name : List.of("scripts", "docs", "target", "results/reference")) {
      Files.createSymbolicLink(folder.resolve(name), Path.of(name).toAbsolutePath());
    }
    for (String command : commands) {
      // A small device, since the search for the largest buffer would take half of the machine.
      Jar.in(folder)
          .env("POCL_MEMORY_LIMIT", 1)
          .runShell(command.replaceFirst("^clgauge ", "scripts/run "))
          .expectExit(0);
    }

    assertThat(folder.resolve("results/h200.html")).isNotEmptyFile();
    assertThat(folder.resolve("results").toFile().listFiles(run -> RunFolder.isAt(run.toPath())))
        .hasSize(1);
  }
}

package org.clgauge.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.clgauge.testing.Jar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job of a sweep, in the order of signals that a real Slurm gives only now and then. */
class SlurmJobIT {
  @TempDir Path folder;

  @Test
  void cancelledWhileListingItBlamesNoDriver() throws IOException {
    assertThat(runJobWhoseChildIsSignalledIn("devices")).hasContent("devices");
  }

  @Test
  void cancelledWhileMeasuringItStartsNoOtherDevice() throws IOException {
    assertThat(runJobWhoseChildIsSignalledIn("run")).hasContent("devices\nrun");
  }

  /** Returns the file that lists the commands that the job started. */
  private Path runJobWhoseChildIsSignalledIn(String command) throws IOException {
    Path states = Files.createDirectory(folder.resolve(".slurm"));
    Path bin = Files.createDirectory(folder.resolve("bin"));
    Files.writeString(
        bin.resolve("java"),
        """
        #!/bin/bash
        echo "$4" >>started
        [[ $4 != "$SIGNALLED" ]] || kill -TERM $$
        printf '"index" : %s,\\n"type" : "gpu",\\n"pciAddress" : null,\\n' 0 1
        """);
    assertThat(bin.resolve("java").toFile().setExecutable(true)).isTrue();
    Jar jar = Jar.in(folder);

    jar.env("PATH", bin + ":" + System.getenv("PATH"))
        .env("SIGNALLED", command)
        .env("TMPDIR", jar.temporaryFolder())
        .env("SLURMD_NODENAME", "n1")
        .env("SLURM_JOB_ID", 1)
        .exec(Path.of("scripts/lib/slurm-job").toAbsolutePath().toString(), ".", "gpu", "2")
        .expectExit(143);

    assertThat(states).as("no outcome, so the sweep says that it ended early").isEmptyDirectory();
    assertThat(jar.temporaryFolder()).isEmptyDirectory();
    return folder.resolve("started");
  }
}

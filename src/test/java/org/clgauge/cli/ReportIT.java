package org.clgauge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.clgauge.testing.Browser;
import org.clgauge.testing.Drawing;
import org.clgauge.testing.Jar;
import org.clgauge.testing.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pages that the packaged jar writes, from a real run. */
class ReportIT {
  @TempDir Path folder;

  @Test
  void aRunFolderAReportAndAComparisonAllDraw() throws IOException {
    Jar jar = Jar.in(folder);
    Result run = jar.run("KernelLaunch.roundTrip --out run " + Jar.BRIEFLY).expectExit(0);
    assertThat(run.out()).containsSubsequence("Findings", "costs more to launch");
    jar.run("report run run --out new/both.html").expectExit(0);
    jar.run("compare run run --report change.html").expectExit(0);

    for (String name : List.of("run/report.html", "new/both.html", "change.html")) {
      Path page = folder.resolve(name);
      assertThat(Files.size(page)).isLessThan(3_000_000);
      assertThat(Files.readString(page)).doesNotContain(folder.toString());
      Browser browser = Browser.open(page);
      assertThat(Drawing.of(browser).texts()).anyMatch(label -> label.contains("roundTrip"));
      browser.expectSilence();
    }
  }

  @Test
  void aForgottenFileNameLosesNoInput() throws IOException {
    Path input = Files.writeString(folder.resolve("a.json"), "[]");
    Jar.in(folder).run("report --out a.json b.json").expectRefusal(2, "a.json exists");
    assertThat(input).hasContent("[]");
  }
}

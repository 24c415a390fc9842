package org.clgauge.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.clgauge.document.Format;
import org.clgauge.document.ReportWriter;
import org.clgauge.engine.device.Discovery;
import org.clgauge.engine.device.NoDeviceException;
import org.clgauge.engine.device.Target;
import org.clgauge.report.SummaryReport;
import org.clgauge.results.DeviceInfo;
import org.clgauge.results.Run;
import org.clgauge.results.store.FolderJson;
import org.clgauge.results.store.RunFolder;
import org.junit.jupiter.api.Test;

class HealthReportTest {
  private static Target target(int index, String type, String address) {
    DeviceInfo like = Cards.H100.device;
    return new Target(
        new DeviceInfo(
            index,
            type,
            type,
            "",
            "",
            "",
            "",
            null,
            null,
            address,
            like.limits(),
            List.of(),
            List.of()),
        0,
        index,
        Map.of(),
        Map.of());
  }

  private static Machine machine(
      Map<String, String> broken, String wish, int expected, Target... targets) {
    return Machine.of(
        new Discovery.Survey(List.of(targets), broken, "no OpenCL device"), wish, expected);
  }

  private static final Target CPU = target(0, "cpu", null);
  private static final Target GPU = target(1, "gpu", "0000:01:00.0");

  @Test
  void theCpuNeverStandsInForAGpuWhoseDriverCrashed() {
    Machine crashed = machine(Map.of("nvidia.icd", "SIGSEGV"), null, 0, CPU);

    assertThat(crashed.targets()).isEmpty();
    assertThat(crashed.faults()).singleElement().asString().contains("nvidia.icd", "SIGSEGV");
    assertThat(machine(Map.of("nvidia.icd", "SIGSEGV"), "cpu", 0, CPU).faults()).isEmpty();
    assertThat(machine(Map.of("pocl.icd", "SIGSEGV"), null, 0, GPU).faults()).isEmpty();
    assertThat(machine(Map.of(), null, 0, CPU).targets()).containsExactly(CPU);
  }

  @Test
  void neitherTheCpuNorASecondDriverMakesUpForAMissingCard() {
    assertThat(machine(Map.of(), null, 1, CPU, GPU).faults()).isEmpty();
    assertThat(machine(Map.of(), null, 2, CPU, GPU, target(2, "gpu", "0000:01:00.0")).faults())
        .containsExactly("You expect 2 devices, but OpenCL shows 1.");
    assertThat(machine(Map.of(), null, 1, CPU).faults())
        .containsExactly("You expect 1 device, but OpenCL shows only the CPU.");
  }

  @Test
  void withNoDeviceTheAlertStillFires() {
    HealthReport report = new HealthReport("burn", machine(Map.of(), null, 0), List.of());

    assertThat(report.prometheus())
        .contains("\nclgauge_burn_bad 1\n", "\nclgauge_burn_devices 0\n");
    assertThatThrownBy(report::exitCode).isInstanceOf(NoDeviceException.class);
  }

  @Test
  void aFaultOutranksAMissingVerdict() {
    Run busy = Cards.H100.run(1, 0.5, 1, "'use':{'inUse':true}");
    HealthReport unknown =
        new HealthReport("health", machine(Map.of(), null, 0, GPU), List.of(busy));

    assertThat(unknown.exitCode()).isEqualTo(4);
    assertThat(unknown.prometheus())
        .containsPattern("clgauge_health_bad\\{.*} 0\n")
        .contains("verdict=\"unknown\"} 1", "clgauge_health_devices 1");
    assertThat(
            new HealthReport("health", machine(Map.of(), null, 2, GPU), List.of(busy)).exitCode())
        .isEqualTo(1);
  }

  @Test
  void aSummaryGivesProgramsTheVerdicts() throws IOException {
    SummaryReport summary =
        new SummaryReport(List.of(Cards.H100.run(), Cards.H100.run(0.5, 1, 1, "")));

    JsonNode devices =
        FolderJson.MAPPER.readTree(ReportWriter.text(summary, Format.JSON)).get("devices");
    assertThat(devices.findValuesAsText("verdict")).containsExactly("normal", "bad");
  }

  @Test
  void aBurnsSummaryAdvisesNoForksAndEndsWithItsOwnTable() {
    SummaryReport summary =
        SummaryReport.of(RunFolder.read(Path.of("results/reference/h200-burn")));

    String text = ReportWriter.text(summary, Format.TEXT);
    assertThat(text).contains("passed the burn").doesNotContain("-f 5", "org.clgauge");
    assertThat(text.strip().lines().toList()).last().asString().containsPattern("^\\s*power ");
    assertThat(summary.document().html())
        .contains("Matrix rate")
        .doesNotContain("-f 5", "All numbers");
  }
}

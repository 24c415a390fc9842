package org.clgauge.health.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.clgauge.api.LimitedBy.Resource;
import org.clgauge.health.Cards;
import org.clgauge.results.CaseResult;
import org.clgauge.results.Run;
import org.clgauge.results.SuiteRuns;
import org.clgauge.results.store.RunFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  private static double limit(Run run, String benchmark, String metric, String param) {
    String rates =
        benchmark.startsWith("Roofline")
            ? "bandwidth=1 throughput=" + param.split("=", 2)[1]
            : "score=1";
    return new Limits(run)
        .of(SuiteRuns.parse(benchmark + " " + param + " | " + rates), metric)
        .map(Limit::value)
        .orElse(Double.NaN);
  }

  @ParameterizedTest
  @CsvSource({
    "Compute.fma, throughput, type, float, 66908",
    "Compute.fma, throughput, type, double, 33454",
    "Compute.fma, throughput, type, half, 133816",
    "Compute.fma, throughput, type, long, NaN",
    "Compute.fma, score, type, float, NaN",
    "Compute.dot, throughput, , , 133816",
    "MatrixUnits.multiply, throughput, type, half, 1070531",
    "MatrixUnits.multiply, throughput, type, double, 66908",
    "MemoryBandwidth.read, bandwidth, size, auto, 3352",
    "MemoryBandwidth.read, bandwidth, size, 16MiB, NaN",
    "MemoryBandwidth.local, bandwidth, size, auto, 33454",
    "Roofline.sweep, throughput, intensity, 0.25, 838",
    "Roofline.sweep, throughput, intensity, 64, 66908",
    "Transfer.toHost, bandwidth, host, pinned, 63",
    "Transfer.bothWays, bandwidth, host, pinned, 126"
  })
  void limitsFollowFromTheHardware(
      String benchmark, String metric, String name, String value, double expected) {
    assertThat(
            Math.rint(
                limit(Cards.H100.run(), benchmark, metric, name == null ? "" : name + "=" + value)))
        .isCloseTo(expected, within(0.1));
  }

  @ParameterizedTest
  @CsvSource({
    "SMALL_ADA, 19169, 280",
    "MI355X, 157286, 8000",
    "RX_6800_XT, 23731, 512",
    "RX_7900_XTX, 58270, 960",
    "RX_9070_XT, 39322, 640",
    "ARC_A770, 19661, 560",
    "ARC_B580, 14592, 456"
  })
  void otherCardsHaveLimitsAtTheClockThatTheyAreRatedAt(Cards card, double compute, double memory) {
    Limits limits = new Limits(card.run());

    assertThat(limits.compute().orElseThrow().value()).isCloseTo(compute, within(1.0));
    assertThat(limits.memory().orElseThrow().value()).isCloseTo(memory, within(1.0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "AMD Radeon RX 9070 XT (radeonsi, gfx1201, LLVM 20.1.2) | 256",
        "AMD Radeon RX 7900 XTX (radeonsi, navi31, LLVM 17.0.6) | 256",
        "gfx1201 | 512",
        "Intel(R) Data Center GPU Max 1100 | 32",
        "Mesa Intel(R) Arc(tm) A770 Graphics (DG2) | "
      })
  void aUnitIsWhatTheDriverCountsAsOne(String name, Integer perClock) {
    assertThat(
            Architecture.describedAs(name)
                .flatMap(known -> known.perClock(Resource.FLOAT))
                .orElse(null))
        .isEqualTo(perClock);
  }

  @Test
  void noStoredRateIsAboveItsLimit() {
    Run stored = RunFolder.read(Path.of("results/reference/h200-standard"));
    Limits limits = new Limits(stored);
    List<Double> shares = new ArrayList<>();
    for (CaseResult result : stored.cases()) {
      result
          .metrics()
          .forEach(
              (name, rate) ->
                  limits
                      .of(result, name)
                      .ifPresent(limit -> shares.add(rate.score() / limit.value())));
    }

    assertThat(shares).hasSizeGreaterThan(10).allMatch(share -> share < 1.02);
  }
}

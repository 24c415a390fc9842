package org.clgauge.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.clgauge.results.Samples.BENCHMARK;
import static org.clgauge.results.Samples.atLeast;
import static org.clgauge.results.Samples.catalogue;
import static org.clgauge.results.Samples.forks;
import static org.clgauge.results.Samples.judged;
import static org.clgauge.results.Samples.key;
import static org.clgauge.results.Samples.ok;
import static org.clgauge.results.Samples.suite;
import static org.clgauge.results.Samples.with;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.clgauge.api.Metric.Source;
import org.clgauge.results.BenchmarkInfo;
import org.clgauge.results.CaseResult;
import org.clgauge.results.Measurement;
import org.clgauge.results.MetricInfo;
import org.clgauge.results.MetricInfo.Quantity;
import org.clgauge.results.Run;
import org.clgauge.results.Samples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rows of the comparison rule for measured values. Expected figures are SciPy 1.17's. */
class VerdictTest {
  private static final MetricInfo HOST = judged("score", Quantity.TIME, Source.HOST, 0.05);
  private static final MetricInfo DEVICE = judged("score", Quantity.TIME, Source.DEVICE, 0.02);
  private static final MetricInfo USABLE = judged("score", Quantity.MEMORY, Source.EXACT, 0.02);
  private static final MetricInfo CPU = judged("score", Quantity.SHARE, Source.HOST, 0.1);

  @Test
  void welchOnLogarithmsOfForkMeans() {
    Change row = plainRow(us(100, 102, 99, 101, 103), us(108, 113, 105, 110));
    assertThat(row.effect().ratio()).isCloseTo(1.0789274755912412, within(1e-12));
    assertThat(row.effect().interval().low()).isCloseTo(1.0302943380509353, within(1e-9));
    assertThat(row.effect().interval().high()).isCloseTo(1.1298562503874874, within(1e-9));
    assertThat(row.effect().p()).isCloseTo(0.027295258653612126, within(1e-9));
    assertThat(row.verdict()).isEqualTo(Verdict.WORSE);
  }

  @ParameterizedTest
  @CsvSource({
    "us/op, 100 101 99, 120 121 119, WORSE",
    "us/op, 100 101 99, 80 81 79, BETTER",
    "ops/s, 100 101 99, 120 121 119, BETTER",
    "ops/s, 100 101 99, 80 81 79, WORSE",
    "us/op, 100 100.1 99.9, 101 101.1 100.9, SAME",
    "us/op, 100 104 96, 100 105 97, INCONCLUSIVE",
    "us/op, 100 100 100, 120 121 119, WORSE",
    "us/op, 100 100, 103 103, WORSE",
    "us/op, 100 100, 102 102, SAME",
    "us/op, 100, 126, SUSPECT",
    "us/op, 100 101, 126, SUSPECT",
    "us/op, 100, 125, UNTESTED",
    "us/op, 100, 50, UNTESTED",
    "ops/s, 100, 70, SUSPECT",
    "ops/s, 100, 200, UNTESTED",
    "us/op, 100 0, 150 151, INCONCLUSIVE",
    "B/op, 0 0 0, 4096 4096 4096, WORSE",
    "B/op, 0, 16, WORSE",
    "B/op, 24 32 24, 0 0 0, BETTER",
    "B/op, 0.0001 0.00011, 0.0009 0.00091, SAME",
    "B/op, 0 0, 0.0009 0.00091, SAME",
    "ops/s, 5000 5050 4950, 0 0 0, WORSE",
    "ops/s, 0 0, 0 0, SAME",
    "us/op, 82.5, 11800, SUSPECT",
    "us/op, 11800, 82.5, UNTESTED",
    "us/op, 100 150, 290 2000, INCONCLUSIVE",
    "us/op, 100 150, 460 9000, WORSE",
    "us/op, 250 262 280 301 387, 520 545 580 9000 35000, WORSE",
    "ops/s, 520 545 580 9000 35000, 250 262 280 301 387, WORSE",
    "us/op, 100 101, -5 201, UNTESTED",
    "us/op, 100 101, NaN 201, UNTESTED"
  })
  void plainFiles(String unit, String base, String next, Verdict expected) {
    assertThat(plainRow(parse(unit, base), parse(unit, next)).verdict()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"900, 950, SUSPECT", "1100, 1200, WORSE", "100, 14000, SUSPECT"})
  void aLoneForkIsWorseOnlyIfEveryIterationIsFarSlower(
      double first, double second, Verdict expected) {
    Measurement next = Samples.iterations("us/op", new double[] {first, second});
    assertThat(plainRow(us(100), next).verdict()).isEqualTo(expected);
  }

  @Test
  void theChangeIsThatOfTheScoresEvenWhenOneForkStalls() {
    Change row = plainRow(us(270, 285, 296, 305, 324), us(150, 155, 160, 165, 1970));
    assertThat(row.effect().ratio()).isCloseTo(520 / 296.0, within(1e-12));
    assertThat(row.effect().interval().high()).isGreaterThan(row.effect().ratio());
    assertThat(row.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void pairingFindsALossThatTheMachinesDriftHides() {
    Measurement base = us(100, 130, 90, 160, 110, 140);
    Measurement next = us(110.1, 143, 98.8, 176.3, 121, 153.8);
    assertThat(row(DEVICE, base, next).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(row(DEVICE, base, next, Design.PAIRED).verdict()).isEqualTo(Verdict.WORSE);
  }

  @Test
  void anExplicitMarginHoldsForPairedForks() {
    Run base = suite(catalogue(HOST), ok(key(BENCHMARK), us(100, 100.1, 99.9)));
    Run next = suite(catalogue(HOST), ok(key(BENCHMARK), us(104, 104.1, 103.9)));
    Change row =
        Comparison.of(base, next, new Criteria(0.05, null, false, null, List.of()), Design.PAIRED)
            .rows()
            .get(0);
    assertThat(row.effect().margin()).isEqualTo(0.05);
    assertThat(row.verdict()).isEqualTo(Verdict.SAME);
  }

  @ParameterizedTest
  @CsvSource({
    "us/op, 100 104 96, 100 105 97, false",
    "us/op, 100 140 70, 100 150 80, true",
    "us/op, 100, 100, true",
    "us/op, 100 140 70, 30 40 25, false",
    "ops/s, 100 101 99, 78 79 77, false",
    "ops/s, 100 101 99, 75 90 70, true"
  })
  void aLossOfAQuarterIsRuledOutOnlyByAnInterval(
      String unit, String base, String next, boolean possible) {
    assertThat(plainRow(parse(unit, base), parse(unit, next)).mayLose(0.25)).isEqualTo(possible);
  }

  @Test
  void aRowThatOthersDrownOutIsSuspect() {
    List<CaseResult> base = new ArrayList<>();
    List<CaseResult> next = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      base.add(ok(key("a.B.m" + i), us(100, 102, 98)));
      // p = 0.0086, which is above 0.05 / 6 but not above 0.05 / 5.
      next.add(ok(key("a.B.m" + i), i == 0 ? us(108, 110, 112) : us(100, 102, 98)));
    }
    assertThat(first(base, next).verdict()).isEqualTo(Verdict.SUSPECT);
    assertThat(first(base.subList(0, 5), next.subList(0, 5)).verdict()).isEqualTo(Verdict.WORSE);
  }

  @Test
  void anInconclusiveRowSaysHowBadItCouldBeAndWhatWouldSettleIt() {
    assertThat(plainRow(us(100, 104, 96), us(100, 105, 97)).judgement().reason())
        .isEqualTo(
            "It could be 10.2 % worse. It would take about 76 forks on each side to settle it.");
    assertThat(
            plainRow(forks("ops/s", 100, 104, 96), forks("ops/s", 100, 105, 97))
                .judgement()
                .reason())
        .startsWith("It could be 8.1 % worse");
  }

  @Test
  void aScoreWithoutForksShowsItsRatioAndTheRemedy() {
    Change row = plainRow(new Measurement("ms/op", 2, 10, List.of()), us(2200, 2200));
    assertThat(row.effect().ratio()).isCloseTo(1.1, within(1e-12));
    assertThat(row.effect().next()).isCloseTo(2.2, within(1e-12));
    assertThat(row.verdict()).isEqualTo(Verdict.UNTESTED);
    assertThat(row.judgement().reason()).contains("-rf json");
  }

  @Test
  void unrelatedUnitsAreNotCompared() {
    Change row = plainRow(us(1, 1), forks("B/op", 9, 9));
    assertThat(row.verdict()).isEqualTo(Verdict.UNTESTED);
    assertThat(row.judgement().reason()).contains("B/op", "us/op");
  }

  @ParameterizedTest
  @CsvSource({"80000, 40000, WORSE", "80000, 79000, SAME", "8, 32, BETTER", "8 8 8, 5 8 4, SAME"})
  void exactMetricsGoByTheBestFork(String base, String next, Verdict expected) {
    assertThat(row(USABLE, parse("MiB", base), parse("MiB", next)).verdict()).isEqualTo(expected);
  }

  @Test
  void twoCappedSearchesSayNothing() {
    Run capped =
        suite(catalogue(USABLE), with(ok(key(BENCHMARK), forks("MiB", 900)), atLeast("score")));
    CaseResult less = ok(key(BENCHMARK), forks("MiB", 500));
    assertThat(
            only(capped, suite(catalogue(USABLE), with(less, atLeast("score"))), Criteria.DEFAULT)
                .verdict())
        .isEqualTo(Verdict.UNTESTED);
    assertThat(only(capped, suite(catalogue(USABLE), less), Criteria.DEFAULT).verdict())
        .isEqualTo(Verdict.WORSE);
  }

  @Test
  void equalForksMustDifferByMoreThanATick() {
    assertThat(row(DEVICE, us(5, 5), us(6, 6)).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(row(DEVICE, us(5, 5), us(7, 7)).verdict()).isEqualTo(Verdict.WORSE);
    assertThat(row(DEVICE, us(5, 5), us(5, 5)).verdict()).isEqualTo(Verdict.SAME);
  }

  @Test
  void aShareIsTestedOnDifferences() {
    Change spinning = row(CPU, forks("cores", 0, 0.02, 0.01), forks("cores", 0.9, 1, 0.97));
    assertThat(spinning.verdict()).isEqualTo(Verdict.WORSE);
    assertThat(spinning.effect().interval().low()).isCloseTo(0.8251834679416429, within(1e-9));
    assertThat(spinning.effect().p()).isCloseTo(0.0008475541622332672, within(1e-9));
    assertThat(spinning.effect().ratio()).isNaN();
    assertThat(ChangeTable.amount(0.25, spinning.effect())).isEqualTo("0.250 cores");
    assertThat(row(CPU, forks("cores", 0, 0), forks("cores", 1, 1)).verdict())
        .isEqualTo(Verdict.WORSE);
    assertThat(row(CPU, forks("cores", 0), forks("cores", 1)).verdict()).isEqualTo(Verdict.SUSPECT);
    assertThat(row(CPU, forks("cores", 0.001, 0.002), forks("cores", 0.01, 0.012)).verdict())
        .isEqualTo(Verdict.SAME);
  }

  @Test
  void alternatingForksNarrowOnlyTheMarginThatAllowsForDrift() {
    Design ab = Design.PAIRED;
    Measurement base = us(100, 100.1, 99.9);
    Measurement next = us(104, 104.1, 103.9);
    assertThat(row(HOST, base, next).verdict()).isEqualTo(Verdict.SAME);
    assertThat(row(HOST, base, next, ab).verdict()).isEqualTo(Verdict.WORSE);
    assertThat(
            row(judged("score", Quantity.TIME, Source.HOST, 0.2), base, next, ab).effect().margin())
        .isEqualTo(0.2);
  }

  @ParameterizedTest
  @CsvSource({"us/op, 100", "ops/ms, 10"})
  void aChangeOfUnderTwoPercentOfTheWholeIsNegligible(String scoreUnit, double score) {
    Map<String, BenchmarkInfo> catalogue =
        catalogue(
            new MetricInfo(
                "score", "", Quantity.TIME, Source.HOST, false, false, 0.05, false, null),
            new MetricInfo(
                "create", "", Quantity.TIME, Source.HOST, true, true, 0.05, false, null));
    CaseResult whole = ok(key(BENCHMARK), forks(scoreUnit, score, score));
    Run base = suite(catalogue, with(whole, "create", us(0.99, 1, 1.01)));
    Run next = suite(catalogue, with(whole, "create", us(1.99, 2, 2.01)));
    Change row = only(base, next, Criteria.DEFAULT);
    assertThat(row.effect().margin()).isEqualTo(0.05);
    assertThat(row.verdict()).isEqualTo(Verdict.NEGLIGIBLE);
    assertThat(only(base, next, new Criteria(0.1, null, false, null, List.of())).verdict())
        .isEqualTo(Verdict.WORSE);
  }

  private static Measurement us(double... means) {
    return forks("us/op", means);
  }

  private static Measurement parse(String unit, String means) {
    return forks(unit, Arrays.stream(means.split(" ")).mapToDouble(Double::parseDouble).toArray());
  }

  private static Change plainRow(Measurement base, Measurement next) {
    return first(List.of(ok(key("a.B.c"), base)), List.of(ok(key("a.B.c"), next)));
  }

  private static Change first(List<CaseResult> base, List<CaseResult> next) {
    return Comparison.of(Run.ofPlainFile("a", base), Run.ofPlainFile("b", next), Criteria.DEFAULT)
        .rows()
        .get(0);
  }

  private static Change row(MetricInfo metric, Measurement base, Measurement next) {
    return row(metric, base, next, Design.INDEPENDENT);
  }

  private static Change row(MetricInfo metric, Measurement base, Measurement next, Design design) {
    return Comparison.of(
            suite(catalogue(metric), ok(key(BENCHMARK), base)),
            suite(catalogue(metric), ok(key(BENCHMARK), next)),
            Criteria.DEFAULT,
            design)
        .rows()
        .get(0);
  }

  private static Change only(Run base, Run next, Criteria criteria) {
    List<Change> rows = Comparison.of(base, next, criteria).rows();
    assertThat(rows).hasSize(1);
    return rows.get(0);
  }
}

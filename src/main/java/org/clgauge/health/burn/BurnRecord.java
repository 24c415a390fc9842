package org.clgauge.health.burn;

import static org.clgauge.health.burn.BurnPage.time;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.clgauge.engine.process.Reply;
import org.clgauge.health.device.Load;
import org.clgauge.health.device.Slice;
import org.clgauge.health.sensors.Period;
import org.clgauge.results.BurnLog;
import org.clgauge.results.BurnLog.Sample;
import org.clgauge.results.BurnLog.WrongWord;
import org.clgauge.results.CaseKey;
import org.clgauge.results.CaseResult;
import org.clgauge.results.ForkValues;
import org.clgauge.results.JmhSettings;
import org.clgauge.results.Measurement;
import org.clgauge.results.Notation;
import org.clgauge.results.Remarks;
import org.clgauge.results.Scaled;
import org.clgauge.results.Status;
import org.jspecify.annotations.Nullable;

/** All that is known of one device's burn so far. Each load becomes a case of an ordinary run. */
final class BurnRecord {
  private static final int MOST_WRONG_WORDS = 32;

  /** A card averages its power over about a second, so its first readings include idle time. */
  private static final double POWER_LAG_SECONDS = 1;

  private final BurnPlan plan;
  private final SampleHistory history = new SampleHistory();
  private final Map<Load, FallDetector> falls = new EnumMap<>(Load.class);
  private final Map<Load, Long> errors = new EnumMap<>(Load.class);
  private final Map<Load, WrongWord> firstWrong = new EnumMap<>(Load.class);
  private final Map<Load, Double> fasterSiblings = new EnumMap<>(Load.class);
  private final List<WrongWord> wrongWords = new ArrayList<>();
  private Reply.@Nullable Lost<?> loss;
  private @Nullable Double restSeconds;
  private boolean prepared;
  private double seconds;
  private long launches;

  BurnRecord(BurnPlan plan) {
    this.plan = plan;
  }

  /** The time of the burn so far, without its pauses. */
  double seconds() {
    return seconds;
  }

  Sample add(double length, List<Slice.Result> results, Period sensors) {
    addChecks(results);
    Map<String, Double> rates = new HashMap<>();
    for (Slice.Result result : results) {
      rates.put(result.load().toString(), result.rate());
      falls
          .computeIfAbsent(
              result.load(), load -> new FallDetector(plan.slices(), plan.largestFall()))
          .add(new FallDetector.Stretch(seconds, length, result.rate(), result.medianRate()));
    }
    boolean powerHasSettled = seconds >= POWER_LAG_SECONDS;
    seconds += length;
    Sample sample =
        new Sample(
            seconds,
            rates,
            Period.orNull(sensors.coreMhz()),
            Period.orNull(sensors.celsius()),
            powerHasSettled ? Period.orNull(sensors.watts()) : null,
            allErrors());
    history.add(sample);
    return sample;
  }

  /** Counts launches and their wrong words, but not their time. */
  void addChecks(List<Slice.Result> results) {
    for (Slice.Result result : results) {
      launches += result.launches();
      errors.merge(result.load(), result.errors(), Long::sum);
      result.wrongWords().forEach(word -> firstWrong.putIfAbsent(result.load(), word));
      wrongWords.addAll(
          result.wrongWords().stream().limit(MOST_WRONG_WORDS - wrongWords.size()).toList());
    }
  }

  void addRetention(List<Slice.Result> results) {
    addChecks(results);
    restSeconds = plan.rest().toMillis() / 1000.0;
  }

  /** Holds each load's rate against the median of other cards of the same model. */
  void compareWith(List<BurnRecord> siblings) {
    falls.forEach(
        (load, own) -> {
          double[] others =
              siblings.stream()
                  .map(sibling -> sibling.falls.get(load))
                  .filter(Objects::nonNull)
                  .mapToDouble(FallDetector::meanRate)
                  .sorted()
                  .toArray();
          if (others.length > 0
              && own.meanRate() < (1 - plan.largestFall()) * others[others.length / 2]) {
            fasterSiblings.put(load, others[others.length / 2]);
          }
        });
  }

  void lose(Reply.Lost<?> lost, boolean afterPreparation) {
    loss = lost;
    prepared = afterPreparation;
  }

  private long allErrors() {
    return errors.values().stream().mapToLong(Long::longValue).sum();
  }

  BurnLog log(long testedBytes, @Nullable Long freeBytes) {
    return new BurnLog(
        seconds,
        testedBytes,
        freeBytes,
        launches,
        allErrors(),
        List.copyOf(wrongWords),
        history.samples(),
        restSeconds);
  }

  List<CaseResult> cases() {
    List<CaseResult> cases = new ArrayList<>();
    Stream.of(Load.values()).forEach(load -> caseOf(load).ifPresent(cases::add));
    if (loss != null) {
      String when =
          prepared
              ? "the device was lost after " + time(seconds) + ": "
              : "the burn could not start: ";
      cases.add(ended("device", loss.status(), when + loss.reason()));
    }
    return cases;
  }

  private Optional<CaseResult> caseOf(Load load) {
    WrongWord wrong = firstWrong.get(load);
    if (wrong != null) {
      return Optional.of(ended(load.toString(), Status.WRONG_RESULT, describe(load, wrong)));
    }
    return Optional.ofNullable(falls.get(load))
        .map(
            detector ->
                slowness(load, detector)
                    .map(reason -> ended(load.toString(), Status.FAILED, reason))
                    .orElseGet(() -> passed(load, detector.meanRate())));
  }

  private String describe(Load load, WrongWord first) {
    String count = Scaled.count(errors.getOrDefault(load, 0L), "wrong word");
    String when =
        load == Load.RETENTION
            ? " after the memory had rested, the first"
            : ", the first after " + time(first.seconds());
    List<WrongWord> kept =
        wrongWords.stream().filter(word -> word.load().equals(first.load())).toList();
    String suggestion =
        BurnPage.isInMemory(first) && !kept.isEmpty()
            ? ". This suggests " + WrongBits.suggest(kept)
            : "";
    return count + when + ": " + BurnPage.describe(first) + suggestion;
  }

  private Optional<String> slowness(Load load, FallDetector detector) {
    if (detector.fall().isPresent()) {
      return detector.fall().map(fall -> describe(load, fall));
    }
    if (restSeconds != null && detector.lostTooMuchInAll()) {
      return Optional.of(
          "repeated stalls or dips cost " + Scaled.percent(detector.shareLost()) + " of the work");
    }
    return Optional.ofNullable(fasterSiblings.get(load))
        .map(
            others ->
                "the rate of %s is %s below the %s that other cards of this model reached in the same burn"
                    .formatted(
                        show(load, detector.meanRate()),
                        Scaled.percent(1 - detector.meanRate() / others),
                        show(load, others)));
  }

  private static String show(Load load, double rate) {
    return Notation.FLOATING_POINT.show(rate, load.unit());
  }

  /** A burn is one fork, and each sample is one of its iterations. */
  private CaseResult passed(Load load, double meanRate) {
    ForkValues rates =
        ForkValues.of(
            history.samples().stream()
                .mapToDouble(sample -> sample.rates().getOrDefault(load.toString(), 0.0))
                .toArray());
    return new CaseResult(
        key(load.toString()),
        Status.OK,
        null,
        Map.of(
            CaseResult.SCORE,
            new Measurement(load.unit(), meanRate, rates.samples(), List.of(rates))),
        JmhSettings.UNKNOWN,
        Remarks.note("verified", "every word of every launch"));
  }

  static String describe(Load load, FallDetector.Fall fall) {

    OptionalDouble recovery = fall.recoverySeconds();
    return "the rate fell by %s after %s, from %s to %s, and stayed low%s%s"
        .formatted(
            Scaled.percent(1 - fall.to() / fall.from()),
            time(fall.seconds()),
            show(load, fall.from()),
            show(load, fall.to()),
            recovery.isPresent() ? " until " + time(recovery.getAsDouble()) : "",
            fall.stalls() ? ". Most launches were as fast as ever, but some stalled" : "");
  }

  private static CaseResult ended(String load, Status status, String reason) {
    return new CaseResult(key(load), status, reason, Map.of(), JmhSettings.UNKNOWN, Remarks.NONE);
  }

  private static CaseKey key(String load) {
    return new CaseKey("org.clgauge.health.Burn." + load, "thrpt", 1, Map.of());
  }
}

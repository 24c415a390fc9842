package org.clgauge.health.sensors;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.clgauge.results.CardReport;
import org.clgauge.results.CardReport.Slowdown;
import org.jspecify.annotations.Nullable;

/** Sums up a run's readings, in memory that does not grow with the run. */
final class Readings {
  static final long POWER_BIT = 0x04L;

  /** The bits that slow a busy GPU. The others mean idleness, or a clock that somebody chose. */
  private static final Map<Slowdown, Long> SLOWDOWN_BITS =
      Map.of(Slowdown.POWER, POWER_BIT, Slowdown.HEAT, 0x60L, Slowdown.HARDWARE, 0x88L);

  private static final int MOST_RECENT = 20_000;

  /** A longer gap between two steps of the energy counter means that nobody was watching it. */
  private static final long LONGEST_STEP_MILLIS = 500;

  private static final List<Sensor> TEMPERATURES =
      List.of(Sensor.CELSIUS, Sensor.JUNCTION_CELSIUS, Sensor.MEMORY_CELSIUS);

  /**
   * A temperature counts once so many readings in a row have reached it, and so does a lost card.
   */
  static final int READINGS_TO_BELIEVE = 3;

  /** After so long under load without a reading, the sensors count as silent. */
  private static final long LONGEST_SILENCE_MILLIS = 5000;

  private final long startMillis;
  private final Plausibility plausibility = new Plausibility();
  private final UnderLoad underLoad = new UnderLoad();
  private final Map<Sensor, LongSummaryStatistics> ranges = new EnumMap<>(Sensor.class);
  private final Map<Sensor, Long> first = new EnumMap<>(Sensor.class);
  private final Map<Sensor, Deque<Long>> latest = new EnumMap<>(Sensor.class);
  private final Map<Sensor, Long> hottest = new EnumMap<>(Sensor.class);
  private final Set<Integer> xids = new TreeSet<>();
  private final Deque<SensorReading> recent = new ArrayDeque<>();
  private final LongSummaryStatistics stepMillis = new LongSummaryStatistics();
  private long lastStepAt;
  private long slowdownBits;
  private long slowedSamples;
  private long lastForgottenBits;
  private long lastAnswerAt;
  private long silentMillis;
  private int lostInARow;
  private int unansweredInARow;
  private CardReport.@Nullable Silence silence;

  Readings(long startMillis) {
    this.startMillis = startMillis;
    lastAnswerAt = startMillis;
  }

  /** Returns the reading without its impossible values. */
  synchronized SensorReading add(SensorReading unchecked) {
    SensorReading reading = plausibility.filter(unchecked);
    lostInARow = reading.get(Sensor.LOST).isPresent() ? lostInARow + 1 : 0;
    if (lostInARow >= READINGS_TO_BELIEVE) {
      silence = new CardReport.Silence(secondsUntilLastAnswer(), true);
    }
    unansweredInARow = isAnswer(reading) ? 0 : unansweredInARow + 1;
    if (unansweredInARow == 0) {
      lastAnswerAt = reading.millis();
    } else if (reading.requested() && unansweredInARow >= READINGS_TO_BELIEVE) {
      fallSilent();
    }
    reading.get(Sensor.XID).filter(xid -> xid > 0).ifPresent(xid -> xids.add(xid.intValue()));
    if (reading.get(Sensor.MILLIJOULES).orElse(0L)
        > highest(Sensor.MILLIJOULES).orElse(Long.MAX_VALUE)) {
      if (reading.millis() - lastStepAt < LONGEST_STEP_MILLIS) {
        stepMillis.accept(reading.millis() - lastStepAt);
      }
      lastStepAt = reading.millis();
    }
    reading.values().forEach(this::keep);
    long bits = reading.get(Sensor.SLOWDOWN_BITS).orElse(0L);
    slowdownBits |= bits;
    slowedSamples += slowdowns(bits).isEmpty() ? 0 : 1;
    recent.add(reading);
    if (recent.size() > MOST_RECENT) {
      recent.remove();
    }
    return reading;
  }

  /**
   * Whether it has the temperature, or on a card without one the clock, as earlier readings had.
   */
  private boolean isAnswer(SensorReading reading) {
    return mainSensor().map(sensor -> reading.get(sensor).isPresent()).orElse(true);
  }

  private Optional<Sensor> mainSensor() {
    return Stream.of(Sensor.CELSIUS, Sensor.JUNCTION_CELSIUS, Sensor.CORE_MHZ)
        .filter(ranges::containsKey)
        .findFirst();
  }

  private void keep(Sensor sensor, long value) {
    ranges.computeIfAbsent(sensor, absent -> new LongSummaryStatistics()).accept(value);
    first.putIfAbsent(sensor, value);
    Deque<Long> values = latest.computeIfAbsent(sensor, absent -> new ArrayDeque<>());
    values.add(value);
    if (values.size() > READINGS_TO_BELIEVE) {
      values.remove();
    }
    if (values.size() == READINGS_TO_BELIEVE && TEMPERATURES.contains(sensor)) {
      hottest.merge(sensor, Collections.min(values), Math::max);
    }
  }

  /** Records that the sensors have stopped answering. */
  synchronized void fallSilent() {
    if (silence == null) {
      silence = new CardReport.Silence(secondsUntilLastAnswer(), false);
    }
  }

  synchronized Optional<CardReport.Silence> silence() {
    return Optional.ofNullable(silence);
  }

  private double secondsUntilLastAnswer() {
    return (lastAnswerAt - startMillis) / 1000.0;
  }

  synchronized Throttling throttlingSince(long fromMillis) {
    Period within = period(between(fromMillis, Long.MAX_VALUE));
    return new Throttling(
        fromMillis,
        lastForgottenBits,
        within,
        highest(Sensor.POWER_LIMIT_MILLIWATTS),
        highest(Sensor.CORE_MHZ));
  }

  /** Forgets the earlier ones. */
  private List<SensorReading> between(long fromMillis, long toMillis) {
    while (!recent.isEmpty() && recent.element().millis() < fromMillis) {
      lastForgottenBits = recent.remove().get(Sensor.SLOWDOWN_BITS).orElse(lastForgottenBits);
    }
    return recent.stream().filter(one -> one.millis() <= toMillis).toList();
  }

  /** The readings of a time in which the card was busy, so that its link was awake. */
  synchronized Period underLoad(long fromMillis, long toMillis) {
    List<SensorReading> within = between(fromMillis, toMillis);
    within.forEach(underLoad::add);
    boolean silent = mainSensor().isPresent() && within.stream().noneMatch(this::isAnswer);
    silentMillis = silent ? silentMillis + toMillis - fromMillis : 0;
    if (silentMillis >= LONGEST_SILENCE_MILLIS) {
      fallSilent();
    }
    return period(within);
  }

  private Period period(List<SensorReading> within) {
    return new Period(within, stepMillis.getAverage(), plausibility.mostMilliwatts() / 1000.0);
  }

  synchronized Optional<Long> highest(Sensor sensor) {
    return Optional.ofNullable(ranges.get(sensor)).map(LongSummaryStatistics::getMax);
  }

  /** Null if nothing was ever read. */
  synchronized @Nullable CardReport card(
      @Nullable Integer otherProcesses, CardReport.@Nullable Use use) {
    if (ranges.isEmpty() && silence == null) {
      return null;
    }
    CardReport.Link slot = slot();
    return new CardReport(
        new CardReport.Design(
            highest(Sensor.COMPUTE_CAPABILITY).map(version -> "sm_" + version).orElse(null),
            positive(Sensor.MAX_CORE_MHZ, 1),
            positive(Sensor.MAX_MEMORY_MHZ, 1),
            positive(Sensor.MEMORY_BUS_BITS, 1),
            link(
                highest(Sensor.MAX_LINK_GENERATION)
                    .map(own -> slot == null ? own : Math.min(own, slot.generation())),
                highest(Sensor.MAX_LINK_LANES)
                    .map(own -> slot == null ? own : Math.min(own, slot.lanes()))),
            positive(Sensor.DEFAULT_POWER_LIMIT_MILLIWATTS, 1000),
            slot),
        underLoad.bestLink(),
        positive(Sensor.POWER_LIMIT_MILLIWATTS, 1000),
        positive(Sensor.CORE_MHZ, 1),
        hottest(Sensor.CELSIUS).orElse(null),
        ranges.containsKey(Sensor.SLOWDOWN_BITS) ? slowdowns(slowdownBits) : null,
        new CardReport.MemoryErrors(
            highest(Sensor.CORRECTED_ERRORS).orElse(null),
            highest(Sensor.UNCORRECTED_ERRORS).orElse(null),
            highest(Sensor.RETIRED_PAGES).map(Long::intValue).orElse(null),
            highest(Sensor.REPAIR_NEEDED).map(needed -> needed > 0).orElse(null)),
        otherProcesses,
        use,
        heat(Sensor.JUNCTION_CELSIUS, Sensor.JUNCTION_LIMIT_CELSIUS),
        heat(Sensor.MEMORY_CELSIUS, Sensor.MEMORY_LIMIT_CELSIUS),
        new CardReport.Events(
            secondsUntilLastAnswer(),
            underLoad.lastingSlowdowns(),
            underLoad.linkFellTo(),
            growth(Sensor.PCIE_REPLAYS),
            growth(Sensor.NVLINK_ERRORS),
            growth(Sensor.NVLINK_CRC_ERRORS),
            ranges.containsKey(Sensor.XID) ? List.copyOf(xids) : null,
            plausibility.impossibleQuantities(),
            silence));
  }

  /** A port that claims less than the card gets from it is not the real one. */
  private CardReport.@Nullable Link slot() {
    CardReport.Link slot = link(highest(Sensor.SLOT_GENERATION), highest(Sensor.SLOT_LANES));
    CardReport.Link used = underLoad.bestLink();
    return slot != null && used != null && slot.isBelow(used) ? null : slot;
  }

  private Optional<Integer> hottest(Sensor sensor) {
    return Optional.ofNullable(hottest.get(sensor)).map(Long::intValue);
  }

  private CardReport.@Nullable Heat heat(Sensor sensor, Sensor limit) {
    return hottest(sensor)
        .map(celsius -> new CardReport.Heat(celsius, positive(limit, 1)))
        .orElse(null);
  }

  private @Nullable Long growth(Sensor counter) {
    Deque<Long> values = latest.get(counter);
    return values == null || values.size() < 2
        ? null
        : Math.max(0, values.getLast() - first.getOrDefault(counter, 0L));
  }

  /** Some drivers answer 0 for what they do not know. */
  private @Nullable Integer positive(Sensor sensor, int divisor) {
    return highest(sensor)
        .map(value -> (int) (value / divisor))
        .filter(value -> value > 0)
        .orElse(null);
  }

  static CardReport.@Nullable Link link(Optional<Long> generation, Optional<Long> lanes) {
    return generation.orElse(0L) > 0 && lanes.orElse(0L) > 0
        ? new CardReport.Link(generation.orElseThrow().intValue(), lanes.orElseThrow().intValue())
        : null;
  }

  synchronized Map<String, String> conditions() {
    Map<String, String> conditions = new LinkedHashMap<>();
    range(Sensor.CORE_MHZ, 1, "MHz").ifPresent(text -> conditions.put("coreClock", text));
    range(Sensor.MEMORY_MHZ, 1, "MHz").ifPresent(text -> conditions.put("memoryClock", text));
    range(Sensor.CELSIUS, 1, "°C").ifPresent(text -> conditions.put("temperature", text));
    range(Sensor.MILLIWATTS, 1000, "W").ifPresent(text -> conditions.put("power", text));
    LongSummaryStatistics samples = ranges.get(Sensor.SLOWDOWN_BITS);
    if (samples != null) {
      String causes = slowedSamples == 0 ? "" : ", by " + inWords(slowdowns(slowdownBits));
      conditions.put(
          "throttling", "in " + slowedSamples + " of " + samples.getCount() + " samples" + causes);
    }
    return conditions;
  }

  private Optional<String> range(Sensor sensor, double divisor, String unit) {
    return Optional.ofNullable(ranges.get(sensor))
        .map(
            range -> {
              long low = Math.round(range.getMin() / divisor);
              long high = Math.round(hottest.getOrDefault(sensor, range.getMax()) / divisor);
              return (low == high ? "" : low + " to ") + high + " " + unit;
            });
  }

  static List<Slowdown> slowdowns(long bits) {
    return Stream.of(Slowdown.values())
        .filter(reason -> (bits & SLOWDOWN_BITS.getOrDefault(reason, 0L)) != 0)
        .toList();
  }

  static String inWords(List<Slowdown> reasons) {
    return reasons.stream().map(Slowdown::cause).collect(Collectors.joining(" and "));
  }
}

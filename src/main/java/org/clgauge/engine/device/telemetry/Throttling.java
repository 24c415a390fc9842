package org.clgauge.engine.device.telemetry;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.clgauge.results.CardReport.Slowdown;
import org.clgauge.results.Warning;

/**
 * Why a card held its clocks down during one case. An H100 goes on reporting its power limit for
 * about a second after a heavy case, and that must not be blamed on a light case that follows.
 */
public final class Throttling {
  private static final long HELD_OVER_MILLIS = 1500;
  private static final double NEAR_THE_LIMIT = 0.9;

  private final long startMillis;
  private final long bitsBefore;
  private final List<SensorReading> readings;
  private final Optional<Long> limitMilliwatts;

  Throttling(
      long startMillis,
      long bitsBefore,
      List<SensorReading> readings,
      Optional<Long> limitMilliwatts) {
    this.startMillis = startMillis;
    this.bitsBefore = bitsBefore;
    this.readings = readings;
    this.limitMilliwatts = limitMilliwatts;
  }

  /**
   * A warning if the card slowed down for this case.
   *
   * @param countedWatts the case's power by the energy counter, which does not lag
   */
  public Optional<Warning> warning(OptionalDouble countedWatts) {
    double watts = countedWatts.orElseGet(this::reportedWatts);
    boolean nearTheLimit =
        limitMilliwatts.filter(limit -> watts * 1000 >= NEAR_THE_LIMIT * limit).isPresent();
    long heldOver = nearTheLimit ? 0 : bitsBefore & Readings.POWER_BIT;
    List<Slowdown> reasons =
        Readings.slowdowns(
            readings.stream().mapToLong(one -> ownBits(one, heldOver)).reduce(0, (a, b) -> a | b));
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Warning(Warning.THROTTLED, "the GPU was slowed by " + Readings.inWords(reasons)));
  }

  private double reportedWatts() {
    return readings.stream()
        .flatMap(one -> one.get(Sensor.MILLIWATTS).stream())
        .mapToDouble(milliwatts -> milliwatts / 1000.0)
        .average()
        .orElse(0);
  }

  private long ownBits(SensorReading reading, long heldOver) {
    long bits = reading.get(Sensor.SLOWDOWN_BITS).orElse(0L);
    return reading.millis() - startMillis < HELD_OVER_MILLIS ? bits & ~heldOver : bits;
  }
}

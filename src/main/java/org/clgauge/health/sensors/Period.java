package org.clgauge.health.sensors;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What a card's sensors showed during one stretch of load. */
public final class Period {
  private final List<SensorReading> readings;
  private final double stepMillis;
  private final double mostWatts;

  /** The energy counter moves every {@code stepMillis}, which is 100 on an H200. */
  Period(List<SensorReading> readings, double stepMillis, double mostWatts) {
    this.readings = readings;
    this.stepMillis = stepMillis;
    this.mostWatts = mostWatts;
  }

  public OptionalDouble coreMhz() {
    return values(Sensor.CORE_MHZ).average();
  }

  OptionalDouble lastCoreMhz() {
    return values(Sensor.CORE_MHZ).asDoubleStream().reduce((earlier, later) -> later);
  }

  /** That of the junction, on a card that reports no other. */
  public OptionalDouble celsius() {
    OptionalDouble edge = values(Sensor.CELSIUS).average();
    return edge.isPresent() ? edge : values(Sensor.JUNCTION_CELSIUS).average();
  }

  /**
   * By the card's own running average, as a run's range of power is. A card that has none may still
   * have an energy counter.
   */
  public OptionalDouble watts() {
    OptionalDouble reported =
        values(Sensor.MILLIWATTS).mapToDouble(milliwatts -> milliwatts / 1000.0).average();
    return reported.isPresent() ? reported : countedWatts();
  }

  /** Every reason for a slowdown that was reported from a time on. */
  long slowdownBitsFrom(long fromMillis) {
    return readings.stream()
        .filter(one -> one.millis() >= fromMillis)
        .mapToLong(one -> one.get(Sensor.SLOWDOWN_BITS).orElse(0L))
        .reduce(0, (a, b) -> a | b);
  }

  /** The mean power between the first and the last step of the energy counter. */
  public OptionalDouble countedWatts() {
    List<SensorReading> steps =
        IntStream.range(1, readings.size())
            .filter(at -> millijoules(readings.get(at)) > millijoules(readings.get(at - 1)))
            .filter(at -> millijoules(readings.get(at - 1)) > 0)
            .mapToObj(readings::get)
            .toList();
    if (steps.size() < 2 || stepMillis <= 0) {
      return OptionalDouble.empty();
    }
    SensorReading first = steps.get(0);
    SensorReading last = steps.get(steps.size() - 1);
    // A busy card answers late, so the steps are counted, and the clock only reveals missed ones.
    long count =
        Math.max(steps.size() - 1, Math.round((last.millis() - first.millis()) / stepMillis));
    double watts = (millijoules(last) - millijoules(first)) / (count * stepMillis);
    return watts > 0 && watts <= mostWatts ? OptionalDouble.of(watts) : OptionalDouble.empty();
  }

  /** For the records that are stored. */
  public static @Nullable Double orNull(OptionalDouble value) {
    return value.isPresent() ? value.getAsDouble() : null;
  }

  private static long millijoules(SensorReading reading) {
    return reading.get(Sensor.MILLIJOULES).orElse(0L);
  }

  private LongStream values(Sensor sensor) {
    return readings.stream().flatMap(one -> one.get(sensor).stream()).mapToLong(Long::longValue);
  }
}

package org.clgauge.health.sensors;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.clgauge.results.CardReport.Slowdown;
import org.clgauge.results.Warning;

/**
 * Why a card held its clocks down during one case. An H100 goes on reporting its power limit for
 * about a second after a heavy case, and that must not be blamed on the case that follows.
 */
public final class Throttling {
  private static final long HELD_OVER_MILLIS = 1500;
  private static final double LOWERED_CLOCK = 0.98;
  // Matrix products lower an H200's clock by 9 % while it draws as little as 77 % of its limit.
  private static final double HEAVY_LOAD = 0.75;

  private final long startMillis;
  private final long bitsBefore;
  private final Period period;
  private final Optional<Long> limitMilliwatts;
  private final Optional<Long> highestMhz;

  Throttling(
      long startMillis,
      long bitsBefore,
      Period period,
      Optional<Long> limitMilliwatts,
      Optional<Long> highestMhz) {
    this.startMillis = startMillis;
    this.bitsBefore = bitsBefore;
    this.period = period;
    this.limitMilliwatts = limitMilliwatts;
    this.highestMhz = highestMhz;
  }

  /**
   * A warning if the card slowed down for this case.
   *
   * @param lastMhz the clock at the end of the measured iterations, since the first readings lag
   * @param countedWatts their power by the energy counter, which does not lag
   */
  public Optional<Warning> warning(OptionalDouble lastMhz, OptionalDouble countedWatts) {
    long heldOver = isHeldOver(lastMhz, countedWatts) ? Readings.POWER_BIT : 0;
    long ownBits =
        (period.slowdownBitsFrom(startMillis) & ~heldOver)
            | period.slowdownBitsFrom(startMillis + HELD_OVER_MILLIS);
    List<Slowdown> reasons = Readings.slowdowns(ownBits);
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Warning(Warning.THROTTLED, "the GPU was slowed by " + Readings.inWords(reasons)));
  }

  private boolean isHeldOver(OptionalDouble lastMhz, OptionalDouble countedWatts) {
    if (lastMhz.isEmpty() && countedWatts.isEmpty()) {
      return (bitsBefore & Readings.POWER_BIT) != 0;
    }
    boolean atFullClock =
        lastMhz.stream().anyMatch(mhz -> mhz > LOWERED_CLOCK * highestMhz.orElse(0L));
    boolean light =
        countedWatts.stream()
            .anyMatch(watts -> watts * 1000 < HEAVY_LOAD * limitMilliwatts.orElse(0L));
    return atFullClock || light;
  }
}

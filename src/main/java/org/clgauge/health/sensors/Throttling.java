package org.clgauge.health.sensors;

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
  private final Period period;
  private final Optional<Long> limitMilliwatts;

  Throttling(long startMillis, long bitsBefore, Period period, Optional<Long> limitMilliwatts) {
    this.startMillis = startMillis;
    this.bitsBefore = bitsBefore;
    this.period = period;
    this.limitMilliwatts = limitMilliwatts;
  }

  /**
   * A warning if the card slowed down for this case.
   *
   * @param countedWatts the case's power by the energy counter, which does not lag
   */
  public Optional<Warning> warning(OptionalDouble countedWatts) {
    double watts = countedWatts.orElse(period.reportedWatts().orElse(0));
    boolean nearTheLimit =
        limitMilliwatts.filter(limit -> watts * 1000 >= NEAR_THE_LIMIT * limit).isPresent();
    // After a short heavy case, the report may not even begin until the next one has.
    boolean powerIsKnown = countedWatts.isPresent() && limitMilliwatts.isPresent();
    boolean mayBeHeldOver = powerIsKnown || (bitsBefore & Readings.POWER_BIT) != 0;
    long heldOver = mayBeHeldOver && !nearTheLimit ? Readings.POWER_BIT : 0;
    long ownBits =
        (period.slowdownBitsFrom(startMillis) & ~heldOver)
            | period.slowdownBitsFrom(startMillis + HELD_OVER_MILLIS);
    List<Slowdown> reasons = Readings.slowdowns(ownBits);
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Warning(Warning.THROTTLED, "the GPU was slowed by " + Readings.inWords(reasons)));
  }
}

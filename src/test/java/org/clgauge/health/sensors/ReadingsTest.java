package org.clgauge.health.sensors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.Collections;
import java.util.Optional;
import java.util.OptionalDouble;
import org.clgauge.health.Cards;
import org.clgauge.results.ByteSize;
import org.clgauge.results.CardReport;
import org.clgauge.results.Warning;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingsTest {
  private final Readings readings = new Readings(0);
  private long now;

  static SensorReading reading(long millis, String values) {
    return SensorReading.parse("reading " + millis + " false " + values).orElseThrow();
  }

  private void add(long millis, String values) {
    SensorReading reading = reading(millis, values);
    assertThat(SensorReading.parse(reading.line())).hasValue(reading);
    readings.add(reading);
  }

  @Test
  void idlenessIsNoThrottlingAndGapsAreNoReadings() {
    add(1, "CORE_MHZ=345 MEMORY_MHZ=2619 CELSIUS=31 SLOWDOWN_BITS=1");
    assertThat(throttling(1)).isEmpty();
    add(2, "CORE_MHZ=1755 MEMORY_MHZ=2619 CELSIUS=84 SLOWDOWN_BITS=36");
    assertThat(SensorReading.parse("an error")).isEmpty();
    assertThat(throttling(2))
        .hasValue(new Warning("throttled", "the GPU was slowed by its power limit and heat"));
    assertThat(readings.conditions())
        .containsExactly(
            entry("coreClock", "345 to 1755 MHz"),
            entry("memoryClock", "2619 MHz"),
            entry("temperature", "31 to 84 °C"),
            entry("throttling", "in 1 of 2 samples, by its power limit and heat"));
  }

  /** Of a case that measures no rate, and so has no readings of its own. */
  private Optional<Warning> throttling(long fromMillis) {
    return readings
        .throttlingSince(fromMillis)
        .warning(OptionalDouble.empty(), OptionalDouble.empty());
  }

  @Test
  void thePowerLimitOfOneCaseIsNotBlamedOnTheLightOnesAfterIt() {
    add(0, "POWER_LIMIT_MILLIWATTS=700000 SLOWDOWN_BITS=0");
    add(300, "MILLIWATTS=300000 SLOWDOWN_BITS=4");
    assertThat(throttling(100)).isPresent();
    add(600, "MILLIWATTS=640000 SLOWDOWN_BITS=4");
    assertThat(throttling(500)).isEmpty();
  }

  // Each pair of a clock and a power is the mean of one fork on an H100 or an H200.
  @ParameterizedTest
  @CsvSource({
    "matrices below the limit, 1810, 570, true",
    "matrices at the limit, 1735, 721, true",
    "a heavy case at full clock, 1980, 712, false",
    "a heavy case at nearly full clock, 1975, 653, false",
    "a light case with a late reading of the clock, 1855, 404, false",
    "no energy counter and a lowered clock, 1810, , true",
    "no energy counter and a full clock, 1980, , false"
  })
  void thePowerLimitCountsIfAHeavyCaseEndsAtALoweredClock(
      String what, double lastMhz, Double watts, boolean slowed) {
    for (long bitsBefore : new long[] {0, 4}) {
      add(now, "POWER_LIMIT_MILLIWATTS=700000 CORE_MHZ=1980 SLOWDOWN_BITS=" + bitsBefore);
      add(now + 200, "SLOWDOWN_BITS=4");
      Optional<Warning> warning =
          readings
              .throttlingSince(now + 100)
              .warning(
                  OptionalDouble.of(lastMhz),
                  watts == null ? OptionalDouble.empty() : OptionalDouble.of(watts));
      assertThat(warning.isPresent()).as(what).isEqualTo(slowed);
      now += 300;
    }
  }

  @Test
  void theClockOfACaseIsItsLastReading() {
    add(100, "CORE_MHZ=1700");
    add(200, "CORE_MHZ=1980");
    add(300, "CORE_MHZ=1965");
    assertThat(readings.underLoad(0, 300).lastCoreMhz()).hasValue(1965);
  }

  @Test
  void aLaterCaseIsStillWarnedOfIfItIsLongOrHot() {
    add(0, "POWER_LIMIT_MILLIWATTS=700000 SLOWDOWN_BITS=4");
    add(3000, "MILLIWATTS=400000 SLOWDOWN_BITS=4");
    assertThat(throttling(1000)).isPresent();
    add(3200, "MILLIWATTS=400000 SLOWDOWN_BITS=36");
    assertThat(throttling(3100)).hasValue(new Warning("throttled", "the GPU was slowed by heat"));
  }

  /** Adds so many readings under load, a tenth of a second apart. */
  private void load(int count, String values) {
    long from = now + 1;
    for (int left = count; left > 0; left--) {
      now += 100;
      add(now, values);
    }
    readings.underLoad(from, now);
  }

  private CardReport card() {
    return readings.card(null, null);
  }

  @Test
  void theLinkCountsOnlyOnceItHoldsUnderLoad() {
    add(0, "LINK_GENERATION=1 LINK_LANES=16");
    load(2, "LINK_GENERATION=1 LINK_LANES=8");
    assertThat(card().linkUnderLoad()).isNull();

    load(5, "LINK_GENERATION=5 LINK_LANES=8");
    load(1, "LINK_GENERATION=5 LINK_LANES=16");
    load(30, "LINK_GENERATION=5 LINK_LANES=8");
    assertThat(card().linkUnderLoad()).isEqualTo(new CardReport.Link(5, 8));
    assertThat(card().events().linkFellTo()).isNull();
  }

  @Test
  void aLinkHasFallenOnlyIfItStaysDownOnACardThatIsAwake() {
    load(5, "CORE_MHZ=1900 LINK_GENERATION=5 LINK_LANES=16");
    load(30, "CORE_MHZ=210 LINK_GENERATION=1 LINK_LANES=16");
    load(4, "CORE_MHZ=1900 LINK_GENERATION=3 LINK_LANES=8");
    assertThat(card().events().linkFellTo()).isNull();

    load(10, "CORE_MHZ=1900 LINK_GENERATION=3 LINK_LANES=8");
    assertThat(card().events().linkFellTo()).isEqualTo(new CardReport.Link(3, 8));
  }

  @ParameterizedTest
  @CsvSource({"8, 8, true", "16, 16, true", "1, 16, false"})
  void aSlotBoundsTheLinkUnlessItClaimsLessThanIsUsed(int slotLanes, int bestLanes, boolean known) {
    load(
        3,
        "MAX_LINK_GENERATION=4 MAX_LINK_LANES=16 LINK_GENERATION=4 LINK_LANES=8 SLOT_GENERATION=5 SLOT_LANES="
            + slotLanes);

    assertThat(card().design().link()).isEqualTo(new CardReport.Link(4, bestLanes));
    assertThat(card().design().slot() != null).isEqualTo(known);
  }

  @Test
  void impossibleAndSingleReadingsAreWithheld() {
    load(3, "POWER_LIMIT_MILLIWATTS=115000 CELSIUS=61 MILLIWATTS=593000");
    load(1, "CELSIUS=511 UNCORRECTED_ERRORS=4294967295");
    load(1, "CELSIUS=99");
    load(3, "CELSIUS=62 MEMORY_CELSIUS=50 MEMORY_LIMIT_CELSIUS=2");

    assertThat(card().highestCelsius()).isEqualTo(62);
    assertThat(card().memoryHeat()).isEqualTo(new CardReport.Heat(50, null));
    assertThat(card().errors().uncorrected()).isNull();
    assertThat(card().events().impossibleReadings()).containsExactly("power", "temperature");
    assertThat(readings.conditions())
        .doesNotContainKey("power")
        .containsEntry("temperature", "61 to 62 °C");
  }

  @ParameterizedTest
  @CsvSource({
    "2, 8, 60, []",
    "25, 8, 60, [HARDWARE]",
    "25, 32, 57, []",
    "25, 32, 87, [HEAT]",
    "25, 64, 57, [HEAT]"
  })
  void aSlowdownCountsIfItLastsAndTheSoftwaresHeatOnlyOnAHotCard(
      int count, int bits, int celsius, String lasting) {
    load(200, "SLOWDOWN_BITS=0");
    load(count, "SLOWDOWN_BITS=" + bits + " CELSIUS=" + celsius);

    assertThat(card().events().lastingSlowdowns()).hasToString(lasting);
  }

  @Test
  void countersCountTheirGrowthAndEachXidIsKept() {
    load(1, "PCIE_REPLAYS=2 NVLINK_ERRORS=900 XID=0");
    load(1, "XID=79");
    load(1, "PCIE_REPLAYS=52 NVLINK_ERRORS=900 XID=0");

    assertThat(card().events().pcieReplays()).isEqualTo(50);
    assertThat(card().events().nvlinkErrors()).isZero();
    assertThat(card().events().xids()).containsExactly(79);
  }

  @Test
  void aCardIsLostOnceTheLibraryKeepsSayingSo() {
    load(10, "CELSIUS=60");
    load(1, "LOST=1");
    load(9, "CELSIUS=60");
    assertThat(readings.silence()).isEmpty();

    load(3, "LOST=1");
    assertThat(readings.silence()).hasValue(new CardReport.Silence(2, true));
  }

  @Test
  void sensorsThatGiveNothingUnderLoadAreSilentEvenIfTheyComeBack() {
    load(10, "CELSIUS=60");
    readings.underLoad(1001, 3000);
    assertThat(readings.silence()).isEmpty();

    readings.underLoad(3001, 7000);
    add(7100, "CELSIUS=60");
    assertThat(readings.silence()).hasValue(new CardReport.Silence(1, false));
  }

  @ParameterizedTest
  @CsvSource({
    "an idle card, PROCESSES=0 BUSY_PERCENT=0, 0.6, false",
    "a desktop at the lowest clock, PROCESSES=9 GRAPHICS_PROCESSES=9 BUSY_PERCENT=35 CORE_MHZ=210, 2.5, false",
    "an idle notebook, PROCESSES=1 BUSY_PERCENT=0, 1, false",
    "a game, PROCESSES=0 GRAPHICS_PROCESSES=2 BUSY_PERCENT=70 CORE_MHZ=1900, 3, true",
    "a job in another container, PROCESSES=0 BUSY_PERCENT=100, 1, true",
    "a job on an AMD card, BUSY_PERCENT=98, 1, true",
    "an idle server that holds a model, PROCESSES=1 BUSY_PERCENT=0, 20, true",
    "a process of which nothing more is known, PROCESSES=1, 1, true"
  })
  void onlyRealWorkOrMuchMemoryIsUse(String what, String values, double usedGib, boolean inUse) {
    long used = (long) (usedGib * ByteSize.GIB);
    SensorReading reading =
        reading(0, values + " USED_BYTES=" + used + " FREE_BYTES=" + (24 * ByteSize.GIB - used));
    OtherUse others = new OtherUse(Cards.H100.device);

    assertThat(
            others.isPossible(reading, false)
                && others.in(Collections.nCopies(15, reading)).inUse())
        .as(what)
        .isEqualTo(inUse);
  }

  @Test
  void ourOwnLoadIsNotTakenForAnothers() {
    assertThat(
            new OtherUse(Cards.H100.device)
                .isPossible(reading(0, "PROCESSES=0 BUSY_PERCENT=100"), true))
        .isFalse();
  }

  @Test
  void powerIsTakenBetweenStepsOfTheEnergyCounter() {
    add(1000, "MILLIJOULES=10000 MILLIWATTS=90000");
    add(1030, "MILLIJOULES=20000");
    add(1130, "MILLIJOULES=70000");
    add(1190, "MILLIJOULES=70000");
    assertThat(readings.underLoad(1000, 1100).countedWatts()).isEmpty();
    assertThat(readings.underLoad(1000, 1100).watts()).hasValue(90);
    assertThat(readings.underLoad(1000, 1200).countedWatts()).hasValue(500);
    assertThat(readings.underLoad(1000, 1200).watts()).as("as in the run's range").hasValue(90);
  }

  @Test
  void aStepThatIsSeenLateDoesNotRaiseThePower() {
    for (int step = 0; step <= 20; step++) {
      add(1000 + 100 * step + (step == 11 ? 40 : 0), "MILLIJOULES=" + (1 + step) * 60_000);
    }
    assertThat(readings.underLoad(2000, 2200).countedWatts()).hasValue(600);
  }
}

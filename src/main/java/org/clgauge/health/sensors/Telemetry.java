package org.clgauge.health.sensors;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.clgauge.engine.CardWatcher;
import org.clgauge.engine.device.Target;
import org.clgauge.engine.plan.BenchmarkSpec;
import org.clgauge.engine.process.Workspace;
import org.clgauge.results.CardReport;
import org.clgauge.results.DeviceInfo;
import org.clgauge.results.ForkReading;
import org.clgauge.results.Remarks;
import org.clgauge.results.Warning;
import org.jspecify.annotations.Nullable;

/**
 * Watches a card through a {@link Monitor} process. Where nothing reports on the device, the run
 * goes on without readings.
 */
public final class Telemetry implements CardWatcher {
  /**
   * A card averages its load over up to a second, so only the last few readings are free of ours.
   */
  private static final int READINGS_OF_USE = 15;

  private static final int READINGS_FREE_OF_OUR_LOAD = 5;
  private static final long MILLIS_BETWEEN_READINGS = 100;

  private final Readings readings = new Readings(System.currentTimeMillis());

  private final Workspace workspace;
  private final @Nullable Target target;
  private final Optional<MonitorProcess> monitor;
  private @Nullable Integer otherProcesses;
  private CardReport.@Nullable Use use;
  private boolean refusesToMeasure;
  private long forkStartMillis;
  private boolean forkMeasuresRate;

  /** The target is null for a run that uses no device. */
  public Telemetry(@Nullable Target target, Workspace workspace) {
    this.target = target;
    this.workspace = workspace;
    monitor =
        target != null && isCard(target.device())
            ? MonitorProcess.start(target, readings, workspace)
            : Optional.empty();
  }

  /** Also looks whether another process is using the card, before any worker has opened it. */
  public static Telemetry afterLooking(
      @Nullable Target target, Workspace workspace, boolean measureIfBusy) {
    Telemetry telemetry = new Telemetry(target, workspace);
    telemetry.ask(Monitor.READ_USE).ifPresent(reading -> telemetry.lookForOthers(reading, false));
    telemetry.refusesToMeasure = telemetry.isInUse() && !measureIfBusy;
    return telemetry;
  }

  private static boolean isCard(DeviceInfo device) {
    return device.pciAddress() != null || device.vendor().contains("NVIDIA");
  }

  private Optional<SensorReading> ask(int command) {
    return monitor.flatMap(process -> process.ask(command));
  }

  /** Reads the error counters, and looks for other processes. */
  @Override
  public void readAll() {
    for (int tries = 0; tries < Readings.READINGS_TO_BELIEVE; tries++) {
      Optional<SensorReading> answer = ask(Monitor.READ_ALL);
      if (answer.filter(Telemetry::isLost).isEmpty()) {
        answer.filter(reading -> !isInUse()).ifPresent(reading -> lookForOthers(reading, true));
        return;
      }
    }
  }

  private static boolean isLost(SensorReading reading) {
    return reading.get(Sensor.LOST).isPresent();
  }

  private void lookForOthers(SensorReading first, boolean afterOurLoad) {
    first
        .get(Sensor.PROCESSES)
        .ifPresent(count -> otherProcesses = Math.max(count.intValue(), otherProcesses()));
    OtherUse others = new OtherUse(Objects.requireNonNull(target).device());
    if (!others.isPossible(first, afterOurLoad)) {
      use = new CardReport.Use(false, null, null);
      return;
    }
    List<SensorReading> seen = new ArrayList<>(List.of(first));
    for (int count = 1; count < READINGS_OF_USE && !workspace.isInterrupted(); count++) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(MILLIS_BETWEEN_READINGS));
      ask(Monitor.READ_USE).ifPresent(seen::add);
    }
    if (seen.size() == READINGS_OF_USE) {
      use =
          others.in(
              seen.subList(
                  afterOurLoad ? seen.size() - READINGS_FREE_OF_OUR_LOAD : 0, seen.size()));
    }
  }

  /**
   * While one worker of ours is on the card, looks whether a process has joined it since the start.
   */
  public void lookForNewcomers() {
    long others =
        ask(Monitor.READ_USE).flatMap(reading -> reading.get(Sensor.PROCESSES)).orElse(0L) - 1;
    if (others > otherProcesses()) {
      otherProcesses = (int) others;
      use = new CardReport.Use(true, null, null);
    }
  }

  private int otherProcesses() {
    return Objects.requireNonNullElse(otherProcesses, 0);
  }

  public boolean isInUse() {
    return use != null && use.inUse();
  }

  public Optional<CardReport.Silence> silence() {
    return readings.silence();
  }

  @Override
  public Optional<String> reasonNotToMeasure() {
    return refusesToMeasure ? Optional.of("another process is using the card") : Optional.empty();
  }

  @Override
  public void beforeFork(BenchmarkSpec benchmark) {
    forkMeasuresRate = benchmark.measuresRate();
    watchClosely(forkMeasuresRate);
    forkStartMillis = System.currentTimeMillis();
  }

  @Override
  public Remarks afterFork(@Nullable Iterations iterations) {
    // This comes first, because asking for the iterations forgets the readings before them.
    Throttling throttling = readings.throttlingSince(forkStartMillis);
    OptionalDouble watts = OptionalDouble.empty();
    OptionalDouble lastMhz = OptionalDouble.empty();
    Remarks remarks = Remarks.NONE;
    if (forkMeasuresRate && iterations != null) {
      Period load = underLoad(iterations.fromMillis(), iterations.toMillis());
      watts = load.countedWatts();
      lastMhz = load.lastCoreMhz();
      if (watts.isPresent() || load.coreMhz().isPresent()) {
        remarks =
            Remarks.reading(
                new ForkReading(
                    iterations.rates(), Period.orNull(watts), Period.orNull(load.coreMhz())));
      }
    }
    return throttling
        .warning(lastMhz, watts)
        .map(Remarks::warning)
        .orElse(Remarks.NONE)
        .and(remarks);
  }

  /** Reads ten times a second instead of once. That would disturb a measurement of latency. */
  public void watchClosely(boolean closely) {
    monitor.ifPresent(
        process -> process.send(closely ? Monitor.WATCH_CLOSELY : Monitor.WATCH_LIGHTLY));
  }

  /** The readings of a time in which the card was busy, by {@link System#currentTimeMillis}. */
  public Period underLoad(long fromMillis, long toMillis) {
    return readings.underLoad(fromMillis, toMillis);
  }

  /** The most memory that was seen free. */
  public Optional<Long> freeBytes() {
    return readings.highest(Sensor.FREE_BYTES);
  }

  @Override
  public @Nullable CardReport card() {
    return readings.card(otherProcesses, use);
  }

  @Override
  public Map<String, String> conditions() {
    return readings.conditions();
  }

  @Override
  public List<Warning> warnings() {
    return isInUse()
        ? List.of(
            new Warning(
                Warning.SHARED, "another process was using the GPU, which can lower any result"))
        : List.of();
  }

  @Override
  public void close() {
    monitor.ifPresent(MonitorProcess::close);
  }
}

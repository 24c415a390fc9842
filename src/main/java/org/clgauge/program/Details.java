package org.clgauge.program;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.clgauge.program.records.Activity;
import org.clgauge.program.records.RecordedDevice;
import org.clgauge.program.records.RecordedProcess;
import org.clgauge.program.records.Site;
import org.clgauge.results.CompiledKernel;
import org.clgauge.results.Groups;
import org.clgauge.results.ProgramProfile;
import org.clgauge.results.Scaled;

/** Collects what a run stores about an execution beside its cases. */
final class Details {
  private static final int MOST_SIZES = 8;
  private static final int MOST_LAST_CALLS = 8;

  private final Analysis analysis;
  private final Totals totals;
  private final Execution execution;

  private final Registers registers;

  private Details(Analysis analysis, Registers registers) {
    this.registers = registers;
    this.analysis = analysis;
    totals = analysis.totals;
    execution = analysis.execution;
  }

  static ProgramProfile of(Profiler.Side side, Analysis analysis, Devices devices) {
    Details details = new Details(analysis, new Registers(analysis, devices, side.env()));
    List<RecordedDevice> used = analysis.totals.devices();

    Map<String, Double> phases = new LinkedHashMap<>();
    analysis.phases.forEach((phase, nanos) -> phases.put(phase.metric, nanos / 1e3));
    List<RecordedProcess> processes = analysis.execution.processes();
    boolean failed = analysis.execution.failed();
    List<ProgramProfile.Replaced> replaced =
        side.changes().madeIn(analysis.execution.recorder().folder());
    return new ProgramProfile(
        side.name(),
        phases,
        processes.stream().mapToLong(RecordedProcess::peakBytes).max().orElse(0),
        used.stream().map(details::useOf).toList(),
        analysis.totals.kernels().stream().map(details::kernel).toList(),
        details.transfers(),
        Habits.of(analysis),
        failed ? details.lastCalls() : List.of(),
        failed ? details.inFlight() : List.of(),
        replaced.isEmpty() ? null : replaced);
  }

  private ProgramProfile.DeviceUse useOf(RecordedDevice device) {
    double active = analysis.activeNanos();
    return new ProgramProfile.DeviceUse(
        device.info().name(),
        active > 0 ? Math.min(1, analysis.busyNanos(device) / active) : 0,
        analysis.overlapOn(device).mostKernelsAtOnce());
  }

  private ProgramProfile.Kernel kernel(List<Site> launches) {
    Totals.Sum sum = totals.sum(launches);
    List<List<Site>> sizes = totals.byDeviceTime(launches, Figures::sizesOf);
    Optional<Site.Kernel> main =
        Optional.ofNullable(sizes.get(0).get(0).launch()).map(Site.Launch::kernel);
    Optional<CompiledKernel> compiled = main.flatMap(registers::of);
    return new ProgramProfile.Kernel(
        Totals.kernelName(launches.get(0)),
        Stream.concat(
                sizes.stream().limit(MOST_SIZES).map(alike -> Figures.sizesOf(alike.get(0))),
                Stream.of("other sizes").filter(more -> sizes.size() > MOST_SIZES))
            .distinct()
            .toList(),
        sum.timed(),
        sum.error(),
        compiled.map(CompiledKernel::registers).orElse(null),
        compiled
            .map(CompiledKernel::spillBytes)
            .or(() -> main.map(Site.Kernel::spillBytes).filter(bytes -> bytes > 0))
            .orElse(null));
  }

  private List<ProgramProfile.Transfer> transfers() {
    List<Site> sites = totals.where(site -> site.succeeded() && site.activity().isTransfer());
    return totals.byDeviceTime(sites, site -> direction(site) + memory(site)).stream()
        .map(
            alike -> {
              Totals.Sum sum = totals.sum(alike);
              return new ProgramProfile.Transfer(
                  direction(alike.get(0)),
                  memory(alike.get(0)),
                  sum.count(),
                  sum.bytes(),
                  sum.deviceNanos() / 1e3,
                  sum.error());
            })
        .toList();
  }

  private static String direction(Site site) {
    return switch (site.activity()) {
      case UPLOAD -> "to the device";
      case DOWNLOAD -> "to the host";
      case MAP -> "map";
      case UNMAP -> "unmap";
      case FILL -> "fill";
      default -> "copy";
    };
  }

  private static String memory(Site site) {
    return site.activity() == Activity.COPY || site.activity() == Activity.FILL
        ? ""
        : site.is(Site.Flag.PINNED) ? "pinned" : "pageable";
  }

  /** Those of a process that ended in the middle of a call, or else of the one that worked last. */
  private List<String> lastCalls() {
    List<String> calls = new ArrayList<>();
    execution.processes().stream()
        .max(
            Comparator.comparing(
                    (RecordedProcess process) -> unfinishedCalls(process).findAny().isPresent())
                .thenComparingLong(
                    process -> Math.max(process.firstCallAt(), process.lastWorkAt())))
        .ifPresent(
            process -> {
              process.lastCalls().forEach(site -> calls.add(Mistakes.describe(site)));
              unfinishedCalls(process).forEach(calls::add);
            });
    return calls.subList(Math.max(0, calls.size() - MOST_LAST_CALLS), calls.size());
  }

  private static Stream<String> unfinishedCalls(RecordedProcess process) {
    return process.threads().stream()
        .filter(thread -> thread.inCallSince() > 0)
        .map(thread -> thread.function() + " (never returned)");
  }

  private List<String> inFlight() {
    List<String> kernels = new ArrayList<>();
    for (RecordedProcess process : execution.processes()) {
      for (RecordedProcess.Queue queue : process.queues()) {
        long earlier = queue.unfinished() - queue.lastUnfinished().size();
        if (earlier > 0) {
          kernels.add("up to " + Scaled.count(earlier) + " earlier launches");
        }
        Groups.by(
                queue.lastUnfinished(),
                site -> Totals.kernelName(site) + " over " + Figures.sizesOf(site))
            .forEach(
                (launch, all) ->
                    kernels.add(launch + (all.size() > 1 ? ", " + all.size() + " times" : "")));
      }
    }
    return kernels;
  }
}

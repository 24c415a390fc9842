package org.clgauge.program;

import java.util.EnumMap;
import java.util.Map;
import org.clgauge.program.records.Activity;
import org.clgauge.program.records.RecordedProcess;
import org.clgauge.program.records.Site;

/** The parts into which a program's wall time is divided. */
enum Phase {
  START_UP(
      "startUp",
      "start-up",
      "The time before the first call, and on platforms, contexts and queues"),
  BUILDS("builds", "builds", "Creating and building programs"),
  KERNELS(
      "kernels",
      "launching and waiting for kernels",
      "Launching kernels, and waiting while they run"),
  TRANSFERS(
      "transfers",
      "starting and waiting for transfers",
      "Starting transfers, and waiting while they run"),
  BUFFERS("buffers", "creating and releasing buffers", "Creating and releasing buffers and images"),
  SHARING("glSharing", "GL acquire and release", "Acquiring and releasing shared objects"),
  WAITING("waiting", "other waiting", "Waiting beyond the time that the device was working"),
  OTHER_CALLS("otherCalls", "other calls", "Queries, events and all other calls"),
  OWN_WORK("ownWork", "the program's own work", "The time outside OpenCL");

  final String metric;
  final String title;
  final String meaning;

  Phase(String metric, String title, String meaning) {
    this.metric = metric;
    this.title = title;
    this.meaning = meaning;
  }

  private static Phase of(Activity activity) {
    return switch (activity) {
      case START_UP -> START_UP;
      case BUILD, PROGRAM -> BUILDS;
      case LAUNCH, KERNEL -> KERNELS;
      case UPLOAD, DOWNLOAD, MAP, UNMAP, FILL, COPY -> TRANSFERS;
      case CREATE_MEMORY, RELEASE_MEMORY -> BUFFERS;
      case SHARING -> SHARING;
      case WAIT -> WAITING;
      case OTHER -> OTHER_CALLS;
    };
  }

  /** The nanoseconds of each phase. They add up to the wall time. */
  static Map<Phase, Double> divide(Execution execution, Totals totals) {
    Map<Phase, Double> nanos = new EnumMap<>(Phase.class);
    for (Phase phase : values()) {
      nanos.put(phase, 0.0);
    }
    for (Site site : totals.where(site -> true)) {
      boolean waits = site.is(Site.Flag.BLOCKING) && site.is(Site.Flag.AFTER_LAUNCHES);
      Phase phase = waits ? WAITING : of(site.activity());
      nanos.merge(phase, (double) site.wallNanos(), Double::sum);
    }
    if (execution.failed()) {
      addUnfinishedCall(execution, nanos);
    }
    shareOutWaiting(totals, nanos);
    long firstCallAt =
        execution.processes().stream()
            .mapToLong(RecordedProcess::firstCallAt)
            .min()
            .orElse(execution.endAt());
    double wall = execution.wallNanos();
    double beforeCalls = Math.min(wall, (double) Math.max(0, firstCallAt - execution.startAt()));
    // The calls of processes that run side by side can add up to more than the wall time.
    double inCalls = nanos.values().stream().mapToDouble(part -> part).sum();
    double scale = inCalls > wall - beforeCalls ? (wall - beforeCalls) / inCalls : 1;
    nanos.replaceAll((phase, part) -> part * scale);
    nanos.merge(START_UP, beforeCalls, Double::sum);
    double outside = Math.max(0, wall - beforeCalls - inCalls);
    // The recorder spends its time asking the driver about events, so that counts as other calls.
    double recorder =
        Math.min(
            outside,
            (double)
                execution.processes().stream().mapToLong(RecordedProcess::recorderNanos).sum());
    nanos.merge(OTHER_CALLS, recorder, Double::sum);
    nanos.put(OWN_WORK, outside - recorder);
    return nanos;
  }

  /** A program that hung until it was killed spent its last time in a call that never returned. */
  private static void addUnfinishedCall(Execution execution, Map<Phase, Double> nanos) {
    execution.processes().stream()
        .flatMap(process -> process.threads().stream())
        .filter(thread -> thread.inCallSince() > 0)
        .reduce((one, other) -> one.inCallSince() > other.inCallSince() ? one : other)
        .ifPresent(
            thread ->
                nanos.merge(
                    of(thread.activity()),
                    (double) Math.max(0, execution.endAt() - thread.inCallSince()),
                    Double::sum));
  }

  /** The device's time beyond that of the calls themselves is what the host was waiting for. */
  private static void shareOutWaiting(Totals totals, Map<Phase, Double> nanos) {
    double kernels = totals.sum(Totals::isLaunch).deviceNanos();
    double transfers = totals.sum(site -> site.activity().isTransfer()).deviceNanos();
    double forKernels = Math.max(0, kernels - nanos.getOrDefault(KERNELS, 0.0));
    double forTransfers = Math.max(0, transfers - nanos.getOrDefault(TRANSFERS, 0.0));
    double waiting = nanos.getOrDefault(WAITING, 0.0);
    double scale = forKernels + forTransfers > waiting ? waiting / (forKernels + forTransfers) : 1;
    nanos.merge(KERNELS, forKernels * scale, Double::sum);
    nanos.merge(TRANSFERS, forTransfers * scale, Double::sum);
    nanos.put(WAITING, Math.max(0, waiting - forKernels - forTransfers));
  }
}

package org.clgauge.engine;

import java.io.PrintStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.clgauge.api.internal.Harness;
import org.clgauge.engine.device.HostProbes;
import org.clgauge.engine.device.OtherLoad;
import org.clgauge.engine.device.Target;
import org.clgauge.engine.device.ThisHost;
import org.clgauge.engine.plan.BenchmarkSpec;
import org.clgauge.engine.plan.PlannedCase;
import org.clgauge.engine.process.Cache;
import org.clgauge.engine.process.Reply;
import org.clgauge.engine.process.Request;
import org.clgauge.engine.process.Worker;
import org.clgauge.engine.process.WorkerCommand;
import org.clgauge.engine.process.Workspace;
import org.clgauge.results.CaseKey;
import org.clgauge.results.DeviceInfo;
import org.clgauge.results.Host;
import org.jspecify.annotations.Nullable;

/** The processes that work for one run. Its cases share a worker unless they need one each. */
final class Workers {
  /**
   * How a task went, and what apart from the task itself may have had a part in that.
   *
   * @param afterOthers whether its process had run other cases
   * @param usedCache whether its process had loaded a binary from the cache
   * @param otherLoad the share of the CPU's time that other programs took; null if it is unknown
   * @param excuse set if the task tried what the driver never promised
   */
  record Outcome<R>(
      Reply<R> reply,
      boolean afterOthers,
      boolean usedCache,
      @Nullable Double otherLoad,
      @Nullable String excuse) {

    <T> Outcome<T> with(Reply<T> other) {
      return new Outcome<>(other, afterOthers, usedCache, otherLoad, excuse);
    }

    Outcome<R> alsoFromCache(boolean more) {
      return new Outcome<>(reply, afterOthers, usedCache || more, otherLoad, excuse);
    }
  }

  private final Instant start = Instant.now();
  private final Workspace workspace;
  private final Job job;
  private final boolean jmhForks;
  private final boolean isolated;
  private final PrintStream log;
  private final Cache scratchCache;
  private final Map<WorkerCommand, Worker> shared = new ConcurrentHashMap<>();
  private final Set<Worker> used = new HashSet<>();
  private final Set<CaseKey> keptApart = new HashSet<>();
  private final Set<Worker> probed = Collections.newSetFromMap(new WeakHashMap<>());
  private final OtherLoad otherLoad = new OtherLoad();
  private Host host = ThisHost.describe();
  private final Cache cache;
  private final @Nullable Target target;
  private boolean usedEarlierPrograms;

  /**
   * Starts no process yet.
   *
   * @param usersCache null if the run neither reads nor stores programs there
   */
  Workers(
      Experiment experiment,
      Job job,
      boolean isolated,
      Workspace workspace,
      @Nullable Cache usersCache,
      PrintStream log) {
    this.workspace = workspace;
    this.job = job;
    this.log = log;
    jmhForks = experiment.needsForksByJmh(job);
    this.isolated = isolated;
    scratchCache = new Cache(workspace.newFolder("cache"));
    boolean fromSource = experiment.compilesFromSource(job);
    cache = usersCache == null || fromSource ? scratchCache : usersCache;
    // A driver has a cache of its own. Each side of ab gets a new one, as its compiler may differ.
    target =
        job.target() != null && fromSource
            ? job.target().withCachesIn(workspace.newFolder("caches"))
            : job.target();
  }

  Harness.@Nullable DeviceAddress device() {
    return job.target() == null ? null : job.target().address();
  }

  Host host() {
    return host.withOtherLoad(otherLoad.share());
  }

  Cache cache() {
    return cache;
  }

  /** Whether a program came from the cache that an earlier run had compiled. */
  boolean usedEarlierPrograms() {
    return usedEarlierPrograms;
  }

  /** From now on, each fork of this case gets a process to itself. */
  void keepApart(CaseKey key) {
    keptApart.add(key);
  }

  /**
   * Runs a task for a case, once.
   *
   * @param afresh whether it gets a new process and no program from the cache
   */
  <R> Outcome<R> run(PlannedCase planned, String title, Request<R> task, boolean afresh) {
    WorkerCommand command = commandFor(planned.benchmark());
    Request<R> request =
        afresh ? task : task.with(planned.benchmark().needsScratchCaches() ? scratchCache : cache);
    // Where JMH forks, the worker itself never touches the device, and so it can stay.
    boolean forked = jmhForks && request.task() instanceof MeasureCase;
    if (workspace.isInterrupted()) {
      return new Outcome<>(new Reply.Interrupted<>(), false, false, null, null);
    }
    if (afresh || (!forked && !shares(planned))) {
      try (Worker worker = workspace.worker(command)) {
        return runTimed(worker, title, request, false);
      }
    }
    Worker worker = shared.computeIfAbsent(command, workspace::worker);
    Outcome<R> outcome = runTimed(worker, title, request, !used.add(worker) && !forked);
    if (!worker.isAlive() || outcome.reply().isBadNews()) {
      shared.remove(command);
      worker.close();
    }
    return outcome;
  }

  private boolean shares(PlannedCase planned) {
    return !isolated
        && !planned.benchmark().needsFreshProcess()
        && !keptApart.contains(planned.key());
  }

  private <R> Outcome<R> runTimed(
      Worker worker, String title, Request<R> request, boolean afterOthers) {
    boolean measures = request.task() instanceof MeasureCase;
    if (measures) {
      probeHost(worker);
    }
    OtherLoad load = measures ? otherLoad : new OtherLoad();
    long startNanos = System.nanoTime();
    Reply<R> reply = load.during(worker.pid(), () -> worker.run(request, log));
    log.printf(
        "# Process %d spent %d ms on %s%n",
        worker.pid(), (System.nanoTime() - startNanos) / 1_000_000, title);
    usedEarlierPrograms |= worker.usedBinaryFromBefore(start);
    return new Outcome<>(
        reply,
        afterOthers,
        worker.usedBinaryFromBefore(Instant.MAX),
        load.share(),
        worker.excuse().orElse(null));
  }

  /** Only before a worker's first case, because a warm JVM would run the probes faster. */
  private void probeHost(Worker worker) {
    if (!probed.add(worker)) {
      return;
    }
    if (worker.run(Request.of(new HostProbes(), null), log)
            instanceof Reply.Done<Map<String, Double>> done
        && !done.paused()) {
      done.value()
          .forEach(
              (name, nanos) -> host = host.withProbes(Map.of(name, List.of(Math.rint(nanos)))));
    }
  }

  /** A worker that is the caller's to use and to close. */
  Worker newWorker() {
    return workspace.worker(command(false));
  }

  /** The commands of the shared processes that begin a round of these cases. */
  List<WorkerCommand> firstProcessesFor(List<PlannedCase> cases) {
    if (!startsProcessesAhead()) {
      return List.of();
    }
    return cases.stream()
        .filter(planned -> shares(planned) && planned.benchmark().processGroup().isEmpty())
        .map(planned -> commandFor(planned.benchmark()))
        .distinct()
        .toList();
  }

  /**
   * The commands of the processes that start later in the round: one for each benchmark that needs
   * its own process, and one for each case that cannot share a process at all.
   */
  List<WorkerCommand> laterProcessesFor(List<PlannedCase> cases) {
    if (!startsProcessesAhead()) {
      return List.of();
    }
    List<WorkerCommand> commands = new ArrayList<>();
    Set<String> groups = new HashSet<>();
    for (PlannedCase planned : cases) {
      String group = planned.benchmark().processGroup();
      if (!shares(planned) || (!group.isEmpty() && groups.add(group))) {
        commands.add(commandFor(planned.benchmark()));
      }
    }
    return commands;
  }

  /** An isolated run starts each process when its case begins, and not before. */
  private boolean startsProcessesAhead() {
    return job.target() != null && !isolated;
  }

  /** Starts the shared workers of a round. The work that is returned has each open the device. */
  List<Runnable> startShared(List<PlannedCase> cases) {
    List<Runnable> openings = new ArrayList<>();
    for (WorkerCommand command : firstProcessesFor(cases)) {
      Worker worker = shared.computeIfAbsent(command, workspace::worker);
      openings.add(
          () -> {
            // Whatever goes wrong here will do so again in a case, which reports it.
            Request<?> opening = Request.of(PrepareWorker.TO_MEASURE_NOW, device());
            if (!(worker.run(opening, null) instanceof Reply.Done)) {
              shared.remove(command);
              worker.close();
            }
          });
    }
    return openings;
  }

  /**
   * Filling gigabytes of the host's memory is mostly page faults. Huge pages save them, but would
   * change any time that is measured.
   */
  private WorkerCommand commandFor(BenchmarkSpec benchmark) {
    WorkerCommand command = command(benchmark.needsScratchCaches());
    boolean usesHostMemory =
        job.target() != null && job.target().device().can(DeviceInfo.HOST_MEMORY);
    return usesHostMemory && benchmark.needsFreshProcess() && benchmark.judgesOnlyCounts()
        ? command.withHugePages()
        : command;
  }

  private WorkerCommand command(boolean scratchCaches) {
    Map<String, String> variables =
        target == null
            ? job.env()
            : (scratchCaches ? target.withCachesIn(workspace.caches()) : target)
                .command()
                .variables();
    return new WorkerCommand(job.jars().classPath(), variables);
  }

  /** Ends the shared workers, so that the next case starts a new one and finds the device free. */
  void endShared() {
    shared.values().forEach(Worker::close);
    shared.clear();
    used.clear();
  }
}

package org.clgauge.engine;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.clgauge.engine.plan.JmhFlags;
import org.clgauge.engine.plan.PlannedCase;
import org.clgauge.engine.process.WorkerCommand;
import org.clgauge.engine.process.Workspace;
import org.clgauge.results.CaseKey;
import org.clgauge.results.CaseResult;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.RunResult;

/**
 * Measures in rounds: the first fork of every case, then the second, each round in new processes.
 * Drift of the machine then shows as spread within each case, and not as a difference between cases
 * or set-ups.
 */
public final class Rounds {
  private final Workspace workspace;
  private final JmhFlags flags;
  private final boolean useCache;
  private final Progress progress;
  private final List<Recording> recordings = new ArrayList<>();
  private @Nullable Consumer<Path> whileNothingIsTimed;
  private boolean failed;
  private boolean compiled;

  /**
   * Starts no process yet.
   *
   * @param whileNothingIsTimed gets the run's folder once, beside a case that only counts
   */
  public Rounds(
      Workspace workspace,
      JmhFlags flags,
      boolean useCache,
      Progress progress,
      Consumer<Path> whileNothingIsTimed) {
    this.workspace = workspace;
    this.flags = flags;
    this.useCache = useCache;
    this.progress = progress;
    this.whileNothingIsTimed = whileNothingIsTimed;
  }

  /**
   * Measures the planned forks, and then those that the rule asks for until the deadline. Several
   * jobs take turns, fork by fork. Returns each one's merged results.
   */
  public List<List<RunResult>> measure(List<Job> jobs, StoppingRule rule, Instant deadline) {
    RoundOrder order =
        new RoundOrder(Objects.requireNonNullElse(jobs.get(0).procedure().seed(), 0L));
    try {
      jobs.forEach(job -> recordings.add(new Recording(job, workspace, flags, useCache)));
      progress.expect(states().mapToLong(CaseState::plannedForksLeft).sum());
      int round =
          states()
              .filter(state -> state.plannedForksLeft() > 0)
              .mapToInt(CaseState::forksDone)
              .min()
              .orElse(0);
      for (; !isStopped() && states().anyMatch(state -> state.plannedForksLeft() > 0); round++) {
        int number = round;
        // In a resumed run, some cases have already had this round.
        measureRound(
            state -> state.plannedForksLeft() > 0 && state.forksDone() <= number,
            order,
            round,
            Instant.MAX);
      }
      for (; !isStopped() && Instant.now().isBefore(deadline); round++) {
        Set<CaseKey> keys = rule.next(recordings.stream().map(Recording::asRun).toList());
        Predicate<CaseState> wanted =
            state -> !state.isLost() && keys.contains(state.planned().key());
        if (states().noneMatch(wanted)) {
          break;
        }
        progress.expect(states().filter(wanted).count());
        measureRound(wanted, order, round, deadline);
      }
      recordings.forEach(recording -> recording.warn(rule.shortfalls(recording.asRun())));
      return recordings.stream().map(Recording::numbers).toList();
    } finally {
      progress.end();
      endSharedWorkers();
      workspace.closeSpares();
      recordings.forEach(Recording::close);
    }
  }

  private void measureRound(
      Predicate<CaseState> wanted, RoundOrder order, int round, Instant deadline) {
    if (compiled) {
      recordings.forEach(Recording::save);
    }
    startProcesses(wanted);
    Map<CaseKey, PlannedCase> cases = new LinkedHashMap<>();
    states()
        .filter(wanted)
        .forEach(state -> cases.putIfAbsent(state.planned().key(), state.planned()));
    for (PlannedCase planned : order.cases(cases.values(), round)) {
      // The deadline is not looked at between the sides, whose forks must pair up.
      if (isStopped() || Instant.now().isAfter(deadline)) {
        break;
      }
      if (planned.benchmark().needsFreshProcess()) {
        endSharedWorkers();
      }
      for (Recording recording : order.sides(recordings, planned.key(), round)) {
        recording
            .state(planned.key())
            .filter(wanted)
            .ifPresent(state -> fork(recording, state, round));
      }
      // This waits until one figure is on the screen.
      if (!compiled && !isStopped()) {
        compiled = true;
        progress.starting("compiling kernels");
        recordings.forEach(Recording::compileAhead);
      }
    }
    endSharedWorkers();
    // Here, and not during a fork; it also keeps the launcher's heap small.
    System.gc();
  }

  private void fork(Recording recording, CaseState state, int round) {
    if (isStopped()) {
      return;
    }
    String side = recordings.size() > 1 ? recording.job().folder().getFileName() + ": " : "";
    progress.starting(side + state.planned().key().title());
    int left = state.plannedForksLeft();
    CompletableFuture<Void> beside = startIfNothingIsTimed(recording, state);
    recording.measure(state);
    beside.join();
    if (!workspace.isInterrupted()) {
      CaseResult result = state.asResult();
      failed = result.status().isBadNews() && flags.options().shouldFailOnError().orElse(false);
      progress.expect(state.isLost() ? Math.min(0, 1 - left) : 0);
      progress.finished(result, state.planned().benchmark().info(), round + 1);
    }
  }

  private CompletableFuture<Void> startIfNothingIsTimed(Recording recording, CaseState state) {
    Consumer<Path> work = whileNothingIsTimed;
    if (work == null || !state.planned().benchmark().judgesOnlyCounts()) {
      return CompletableFuture.completedFuture(null);
    }
    whileNothingIsTimed = null;
    // The run must not be lost over work that it can do without.
    return CompletableFuture.runAsync(() -> work.accept(recording.job().folder()))
        .exceptionally(unimportant -> null);
  }

  /**
   * Loading a driver and opening a device take about a second. So while a round's shared workers
   * open theirs, the processes that come after them load the driver, and then wait.
   */
  private void startProcesses(Predicate<CaseState> wanted) {
    List<Runnable> work = new ArrayList<>();
    List<WorkerCommand> later = new ArrayList<>();
    for (Recording recording : recordings) {
      Workers workers = recording.workers();
      work.addAll(workers.startShared(casesOf(recording, wanted)));
      if (!compiled) {
        work.addAll(recording.startCompilers(casesOf(recording, wanted)));
      }
      later.addAll(workers.processesFor(casesOf(recording, wanted), false));
      later.addAll(
          workers.processesFor(casesOf(recording, state -> state.plannedForksLeft() > 1), true));
    }
    work.add(() -> workspace.startSpares(later, PrepareWorker.TO_MEASURE_LATER));
    Workspace.atOnce(work);
  }

  private static List<PlannedCase> casesOf(Recording recording, Predicate<CaseState> wanted) {
    return recording.states().stream().filter(wanted).map(CaseState::planned).toList();
  }

  private void endSharedWorkers() {
    recordings.forEach(recording -> recording.workers().endShared());
  }

  private boolean isStopped() {
    return failed || workspace.isInterrupted();
  }

  private Stream<CaseState> states() {
    return recordings.stream().flatMap(recording -> recording.states().stream());
  }
}

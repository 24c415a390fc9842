package org.clgauge.engine;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
final class Rounds {
  private final Experiment experiment;
  private final Workspace workspace;
  private final CardWatcher.Factory watchers;
  private final Progress progress;
  private final List<Recording> recordings = new ArrayList<>();
  private @Nullable Consumer<Path> whileNothingIsTimed;
  private boolean failed;
  private boolean compiled;

  /**
   * Starts no process yet.
   *
   * @param whileNothingIsTimed gets a run's folder at most once, beside work that it cannot disturb
   */
  Rounds(
      Experiment experiment,
      Workspace workspace,
      CardWatcher.Factory watchers,
      Progress progress,
      Consumer<Path> whileNothingIsTimed) {
    this.whileNothingIsTimed = whileNothingIsTimed;
    this.experiment = experiment;
    this.workspace = workspace;
    this.watchers = watchers;
    this.progress = progress;
  }

  /**
   * Measures the planned forks, and then those that the rule asks for until the deadline. Several
   * jobs take turns, fork by fork. Returns each one's merged results.
   */
  List<List<RunResult>> measure(List<Job> jobs, Instant deadline) {
    StoppingRule rule = experiment.stoppingRule();

    try {
      jobs.forEach(job -> recordings.add(new Recording(experiment, job, workspace, watchers)));
      RoundOrder order = new RoundOrder(recordings.get(0).seed());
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
    String group = "";
    for (PlannedCase planned : order.cases(cases.values(), round)) {
      // The deadline is not looked at between the sides, whose forks must pair up.
      if (isStopped() || Instant.now().isAfter(deadline)) {
        break;
      }
      if (!planned.benchmark().processGroup().equals(group)) {
        group = planned.benchmark().processGroup();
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
        recordings.forEach(one -> perform(one::compileAhead, one.hasCompilers(), one));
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
    perform(
        () -> recording.measure(state), state.planned().benchmark().judgesOnlyCounts(), recording);
    if (!workspace.isInterrupted()) {
      CaseResult result = state.asResult();
      failed =
          result.status().isBadNews()
              && experiment.settings().flags().options().shouldFailOnError().orElse(false);
      progress.expect(state.isLost() ? Math.min(0, 1 - left) : 0);
      progress.finished(result, state.planned().benchmark().info(), round + 1);
    }
  }

  private void perform(Runnable work, boolean takesLongUntimed, Recording recording) {
    Consumer<Path> beside = whileNothingIsTimed;
    if (beside == null || !takesLongUntimed) {
      work.run();
      return;
    }
    whileNothingIsTimed = null;
    // The run must not be lost over work that it can do without.
    CompletableFuture<Void> done =
        CompletableFuture.runAsync(() -> beside.accept(recording.job().folder()))
            .exceptionally(unimportant -> null);
    work.run();
    done.join();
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
      later.addAll(workers.laterProcessesFor(casesOf(recording, wanted)));
      later.addAll(
          workers.firstProcessesFor(casesOf(recording, state -> state.plannedForksLeft() > 1)));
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

package org.clgauge.engine;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.clgauge.api.Device;
import org.clgauge.api.Program;
import org.clgauge.engine.plan.PlannedCase;
import org.clgauge.engine.process.Compilers;
import org.clgauge.engine.process.Request;
import org.clgauge.engine.process.Task;

/** Fills the cache with the programs that a run is going to need. Nothing is measured meanwhile. */
final class CompileAhead implements AutoCloseable {
  private static final int MOST_PROCESSES = 8;

  /** A process takes about as long to start as this many tasks do. */
  private static final int TASKS_FOR_A_PROCESS = 2;

  private static final String KIND = "compiled";

  private final Workers workers;
  private final String build;
  private final Set<Task<Boolean>> tasks = new LinkedHashSet<>();
  private final Compilers compilers;
  private int processes;

  CompileAhead(Workers workers, String build) {
    this.workers = workers;
    this.build = build;
    compilers = new Compilers(workers::newWorker, workers.device());
  }

  /**
   * Builds the {@code .cl} file that is named after a benchmark, as {@link Device#kernel} would.
   */
  private record CompileKernels(Class<?> benchmark) implements Task<Boolean> {
    @Override
    public Boolean run() {
      new Device().program(Program.source(benchmark), "");
      return true;
    }
  }

  /** Builds the kernels that fill and check random buffers, which most benchmarks use. */
  private record CompileNoise() implements Task<Boolean> {
    @Override
    public Boolean run() {
      new Device().randomFloats("4KiB");
      return true;
    }
  }

  /**
   * Starts the compilers, if any are worth it. The work that is returned has each open the device.
   */
  List<Runnable> start(List<PlannedCase> cases, TunedSettings tuning) {
    List<PlannedCase> cached =
        cases.stream()
            .filter(
                planned ->
                    !planned.benchmark().needsScratchCaches()
                        && planned.benchmark().processGroup().isEmpty())
            .toList();
    // Searches build the most, so they start first.
    cached.stream()
        .flatMap(planned -> TuningSearch.of(planned).stream())
        .filter(search -> tuning.of(search).isEmpty())
        .forEach(search -> tasks.add(new TuningSearch.Compile(search)));
    tasks.add(new CompileNoise());
    cached.stream()
        .filter(planned -> TuningSearch.of(planned).isEmpty())
        .map(planned -> planned.benchmark().type())
        .filter(type -> type.getResource(type.getSimpleName() + ".cl") != null)
        .forEach(type -> tasks.add(new CompileKernels(type)));
    tasks.removeIf(task -> workers.cache().get(KIND, build, task.toString()).isPresent());
    int cores = Runtime.getRuntime().availableProcessors();
    int worthStarting =
        Math.min(tasks.size() / TASKS_FOR_A_PROCESS, Math.min(MOST_PROCESSES, cores));
    processes = worthStarting > 1 ? worthStarting : 0;
    return Collections.nCopies(processes, compilers::startOne);
  }

  boolean hasCompilers() {
    return processes > 0;
  }

  /**
   * Has the compilers do their work, and ends them. A build that fails is left to its case, which
   * reports it.
   */
  void run() {
    compilers.forEach(
        processes,
        tasks,
        (compiler, task) -> {
          compiler.run(Request.of(task, workers.device()).with(workers.cache()), null);
          workers.cache().put(new byte[0], KIND, build, task.toString());
        });
  }

  @Override
  public void close() {
    compilers.close();
  }
}

package org.clgauge.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.clgauge.api.Device;
import org.clgauge.api.Program;
import org.clgauge.engine.plan.PlannedCase;
import org.clgauge.engine.process.Request;
import org.clgauge.engine.process.Task;
import org.clgauge.engine.process.Worker;
import org.clgauge.engine.process.Workspace;

/**
 * Fills the cache with the programs that a run is going to need. It uses several processes, because
 * NVIDIA's compiler does not overlap the builds of one process, and nothing is measured meanwhile.
 */
final class CompileAhead implements AutoCloseable {
  private static final int MOST_PROCESSES = 8;

  /** A process takes about as long to start as this many tasks do. */
  private static final int TASKS_FOR_A_PROCESS = 2;

  private static final String KIND = "compiled";

  private final Workers workers;
  private final String build;
  private final Set<Task<Boolean>> tasks = new LinkedHashSet<>();
  private final List<Worker> compilers = new ArrayList<>();

  CompileAhead(Workers workers, String build) {
    this.workers = workers;
    this.build = build;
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
                        && !planned.benchmark().needsFreshProcess())
            .toList();
    // Searches build the most, so they start first.
    cached.stream()
        .flatMap(planned -> TuningSearch.of(planned).stream())
        .filter(search -> !tuning.isKnown(search))
        .forEach(search -> tasks.add(new TuningSearch.Compile(search)));
    tasks.add(new CompileNoise());
    cached.stream()
        .filter(planned -> TuningSearch.of(planned).isEmpty())
        .map(planned -> planned.benchmark().type())
        .filter(type -> type.getResource(type.getSimpleName() + ".cl") != null)
        .forEach(type -> tasks.add(new CompileKernels(type)));
    tasks.removeIf(task -> workers.cache().get(KIND, build, task.toString()).isPresent());
    int cores = Runtime.getRuntime().availableProcessors();
    int processes = Math.min(tasks.size() / TASKS_FOR_A_PROCESS, Math.min(MOST_PROCESSES, cores));
    while (processes > 1 && compilers.size() < processes) {
      compilers.add(workers.newWorker());
    }
    return compilers.stream()
        .<Runnable>map(compiler -> () -> workers.prepare(compiler, PrepareWorker.TO_COMPILE))
        .toList();
  }

  /**
   * Has the compilers do their work, and ends them. A build that fails is left to its case, which
   * reports it.
   */
  void run() {
    Queue<Task<Boolean>> waiting = new ConcurrentLinkedQueue<>(tasks);
    Workspace.atOnce(
        compilers.stream().<Runnable>map(compiler -> () -> work(compiler, waiting)).toList());
    compilers.clear();
  }

  private void work(Worker compiler, Queue<Task<Boolean>> waiting) {
    try (compiler) {
      for (Task<Boolean> task = waiting.poll();
          task != null && compiler.isAlive();
          task = waiting.poll()) {
        compiler.run(Request.of(task, workers.device()).with(workers.cache()), null);
        workers.cache().put(new byte[0], KIND, build, task.toString());
      }
    }
  }

  @Override
  public void close() {
    compilers.forEach(Worker::close);
  }
}

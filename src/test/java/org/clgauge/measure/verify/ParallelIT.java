package org.clgauge.measure.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.clgauge.cl.Context;
import org.clgauge.cl.device.Platform;
import org.clgauge.testing.Jar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParallelIT {
  @Test
  void threadsThatFaultTogetherAfterABuildSurvive(@TempDir Path folder) {
    assertThat(Jar.in(folder).runMain(Together.class).expectExit(0).out().strip()).isEqualTo("80");
  }

  /** Without the lone call after each build, PoCL's LLVM ends this process. */
  static final class Together {
    public static void main(String[] args) throws InterruptedException {
      AtomicInteger caught = new AtomicInteger();
      try (Context context = new Context(Platform.all().get(0).devices().get(0))) {
        for (int round = 0; round < 40; round++) {
          context.build("kernel void k(void) {}", "").close();
          Parallel.reclaimSignal();
          AtomicInteger ready = new AtomicInteger();
          Runnable fault =
              () -> {
                ready.incrementAndGet();
                while (ready.get() < 2) {
                  Thread.onSpinWait();
                }
                Parallel.reclaimSignal();
                caught.incrementAndGet();
              };
          Thread other = new Thread(fault);
          other.start();
          fault.run();
          other.join();
        }
      }
      System.out.println(caught);
      System.exit(0);
    }
  }
}

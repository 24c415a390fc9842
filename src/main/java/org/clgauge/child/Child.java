package org.clgauge.child;

import java.util.function.Consumer;
import org.clgauge.declare.link.CaseFailure;
import org.clgauge.declare.link.Message;
import org.clgauge.measure.Evidence;
import org.clgauge.measure.OpenDevice;

/** The frame of every small main: the launcher learns how it ended from its last message. */
public final class Child {
  private Child() {}

  public static void run(Runnable job) {
    try {
      job.run();
      Evidence.send(new Message.Done());
    } catch (RuntimeException | LinkageError thrown) {
      thrown.printStackTrace();
      Evidence.send(new Message.Failed(CaseFailure.of(thrown)));
    }
    // JOCL's and drivers' threads would keep the process alive.
    System.exit(0);
  }

  /** Runs a job on the device that the launcher chose. */
  public static void runOnDevice(Consumer<OpenDevice> job) {
    run(
        () -> {
          try (OpenDevice device = new OpenDevice()) {
            device.open();
            job.accept(device);
          }
        });
  }
}

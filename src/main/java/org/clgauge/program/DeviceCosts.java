package org.clgauge.program;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.clgauge.api.Buffer;
import org.clgauge.api.Device;
import org.clgauge.api.Event;
import org.clgauge.api.Kernel;
import org.clgauge.api.Queue;
import org.clgauge.engine.process.Task;
import org.clgauge.results.stats.Robust;
import org.jocl.CL;

/**
 * What a device charges for an event, a launch and a pinned transfer. A profile needs the first two
 * to correct its kernels' times, and the last to say what pinning would save. 0 means unknown.
 *
 * @param eventNanos how much longer an empty kernel takes by its event than back to back, in a full
 *     queue. On an idle device it is about 1 µs more, but there a kernel's time matters less
 * @param launchNanos the time of an empty kernel back to back
 * @param uploadRate from pinned memory, in bytes a nanosecond
 */
record DeviceCosts(double eventNanos, double launchNanos, double uploadRate, double downloadRate)
    implements Serializable {
  static final DeviceCosts UNKNOWN = new DeviceCosts(0, 0, 0, 0);

  /** A kernel's time without what its event added. */
  double corrected(double nanosByEvent) {
    return Math.max(nanosByEvent - eventNanos, Math.min(nanosByEvent, launchNanos));
  }

  /** Measures them in a worker. */
  record Measure() implements Task<DeviceCosts> {
    private static final String SOURCE =
        "kernel void spin(global uint *x, uint steps) {"
            + " uint y = *x; while (steps--) y = y * y + 1; *x = y; }";
    private static final int LAUNCHES = 200;
    private static final int BLOCKER_STEPS = 3_000_000;
    private static final int TRANSFER_BYTES = 16 << 20;

    @Override
    public DeviceCosts run() {
      try (Device device = Device.open()) {
        Queue queue = device.queue();
        Kernel spin = device.compile(SOURCE, "").kernel("spin").over(1, 1);
        spin.args(device.buffer(Integer.BYTES).fill(1), 0);
        List<Batch> batches = Stream.generate(() -> batch(queue, spin)).limit(9).toList();
        double launch = median(batches.stream().mapToDouble(Batch::backToBackNanos));
        double byEvent = median(batches.stream().mapToDouble(Batch::nanosByEvent));
        Buffer target = device.buffer(TRANSFER_BYTES);
        Buffer staging = device.buffer(CL.CL_MEM_ALLOC_HOST_PTR, TRANSFER_BYTES, null);
        ByteBuffer pinned = queue.map(staging, CL.CL_MAP_READ | CL.CL_MAP_WRITE, true);
        double upload = rateOf(() -> target.write(0, pinned));
        double download = rateOf(() -> target.read(0, pinned));
        queue.unmap(staging, pinned);
        queue.finish();
        return byEvent > 0 && launch > 0
            ? new DeviceCosts(Math.max(0, byEvent - launch), launch, upload, download)
            : new DeviceCosts(0, 0, upload, download);
      }
    }

    /** The time of one empty launch in a batch, measured in two ways. */
    private record Batch(double backToBackNanos, double nanosByEvent) {}

    /** The launches wait behind a long kernel, so that the host's pace plays no part. */
    private static Batch batch(Queue queue, Kernel spin) {
      queue.launch(spin.arg(1, BLOCKER_STEPS), null);
      queue.flush();
      try (Event first = queue.enqueue(spin.arg(1, 0))) {
        for (int launch = 1; launch < LAUNCHES; launch++) {
          queue.launch(spin, null);
        }
        try (Event last = queue.enqueue(spin)) {
          Queue.Timing closing = last.timing();
          double span = closing.startNanos() - first.timing().startNanos();
          return new Batch(span / LAUNCHES, closing.deviceNanos());
        }
      }
    }

    private static double rateOf(Runnable transfer) {
      return TRANSFER_BYTES / median(DoubleStream.generate(() -> nanosOf(transfer)).limit(7));
    }

    private static double nanosOf(Runnable transfer) {
      long start = System.nanoTime();
      transfer.run();
      return (double) (System.nanoTime() - start);
    }

    private static double median(DoubleStream values) {
      return Robust.median(values.toArray());
    }
  }
}

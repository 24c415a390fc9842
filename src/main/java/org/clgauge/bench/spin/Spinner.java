package org.clgauge.bench.spin;

import org.clgauge.cl.Buffer;
import org.clgauge.cl.Event;
import org.clgauge.cl.HostBytes;
import org.clgauge.cl.Kernel;
import org.clgauge.cl.Queue;
import org.clgauge.cl.Range;
import org.clgauge.declare.link.CaseFailure;
import org.clgauge.measure.Calibration;
import org.clgauge.measure.OpenDevice;
import org.clgauge.measure.verify.Noise;
import org.clgauge.measure.verify.Words;

/**
 * A kernel that keeps its work-items busy for a chosen time. It steps a linear congruential
 * generator, whose end the host can compute without taking the steps.
 */
public final class Spinner {
  private static final int MULTIPLIER = 1664525;
  private static final int INCREMENT = 1013904223;

  private final OpenDevice device;
  private final Kernel kernel;
  private final Range range;
  private final int items;
  private int steps = 1;
  private int seed = Noise.fresh().seed();

  public Spinner(OpenDevice device, int groups, int localSize) {
    this.device = device;
    kernel = device.kernel(Spinner.class, "spin");

    if ((long) groups * localSize > HostBytes.LARGEST / Integer.BYTES) {
      throw CaseFailure.unsupported("the output of so many work-items is too large to check");
    }
    items = groups * localSize;
    range = Range.of(items, localSize);
    kernel.args(newOutput(), seed, steps, MULTIPLIER, INCREMENT);
    if (!device.queue().tryRun(kernel, range)) {
      throw CaseFailure.unsupported("the driver refuses work-groups of " + localSize + " items");
    }
  }

  public Buffer newOutput() {
    Buffer output = device.buffer((long) items * Integer.BYTES);
    device.queue().fill(output, Noise.POISON);
    return output;
  }

  /** Sets the work so that one launch, alone on the device, takes about this long. */
  public void calibrate(long nanos) {
    Buffer output = newOutput();
    steps =
        Calibration.workFor(
            nanos,
            tried -> {
              steps = tried;
              long start = System.nanoTime();
              launch(device.queue(), output).close();
              device.queue().finish();
              return System.nanoTime() - start;
            });
    expectIn(output);
  }

  /** Changes the answer, so that an earlier launch's does not pass for the next one's. */
  public void reseed() {
    seed++;
  }

  public Event launch(Queue queue, Buffer output) {
    return queue.launchWithEvent(kernel.args(output, seed, steps), range);
  }

  public void expectIn(Buffer output) {
    int offset = after(0, steps);
    int factor = after(1, steps) - offset;
    Words.expect(
        "spin", device.queue(), output, 0, items, item -> factor * (seed + (int) item) + offset);
  }

  /** The generator's state after some steps, by repeated squaring of one step. */
  static int after(int state, int steps) {
    int multiplier = MULTIPLIER;
    int increment = INCREMENT;
    for (int left = steps; left != 0; left >>>= 1) {
      if ((left & 1) != 0) {
        state = state * multiplier + increment;
      }
      increment *= multiplier + 1;
      multiplier *= multiplier;
    }
    return state;
  }
}

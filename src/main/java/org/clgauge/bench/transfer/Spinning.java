package org.clgauge.bench.transfer;

import org.clgauge.bench.spin.Spinner;
import org.clgauge.cl.Buffer;
import org.clgauge.cl.Queue;
import org.clgauge.measure.OpenDevice;

/** A kernel of a given length that leaves the memory alone. */
public final class Spinning implements Activity {
  private final Queue queue;
  private final Spinner spinner;
  private final Buffer output;

  public Spinning(OpenDevice device, long nanos) {
    queue = device.queue();
    spinner = new Spinner(device, 1, 1);
    output = spinner.newOutput();
    spinner.calibrate(nanos);
  }

  @Override
  public void start(boolean blocking) {
    spinner.reseed();
    spinner.launch(queue, output).close();
    queue.flush();
  }

  @Override
  public void finish() {
    queue.finish();
  }

  @Override
  public long bytesMoved() {
    return 0;
  }

  @Override
  public void renew() {
    verify();
  }

  @Override
  public void verify() {
    spinner.expectIn(output);
  }
}

package org.clgauge.bench.transfer;

import java.nio.ByteBuffer;
import org.clgauge.cl.Buffer;
import org.clgauge.measure.verify.Expected;
import org.clgauge.measure.verify.Noise;
import org.clgauge.measure.verify.NoiseKernels;
import org.clgauge.measure.verify.Words;

/** From host to device. Each transfer ends in a new mark, which proves that the last arrived. */
final class Sending implements Activity {
  private final Link link;
  private final NoiseKernels kernels;
  private final long bytesMoved;
  private Noise content = Noise.fresh();
  private boolean contentIsNew = true;
  private int mark;

  Sending(Link link, NoiseKernels kernels, long bytesMoved) {
    this.link = link;
    this.kernels = kernels;
    this.bytesMoved = bytesMoved;
  }

  @Override
  public void start(boolean blocking) {
    link.startSending(this::write, blocking);
    link.queue().flush();
  }

  private void write(ByteBuffer host) {
    int last = host.capacity() - Integer.BYTES;
    if (contentIsNew) {
      content.fill(host);
      contentIsNew = false;
      mark = host.getInt(last);
    } else {
      host.putInt(last, ++mark);
    }
  }

  @Override
  public void finish() {
    link.queue().finish();
  }

  @Override
  public long bytesMoved() {
    return bytesMoved;
  }

  @Override
  public void renew() {
    Buffer buffer = link.buffer();
    Words.expect(
        "the last timed transfer", link.queue(), buffer, buffer.words() - 1, 1, last -> mark);
    content = Noise.fresh();
    contentIsNew = true;
  }

  @Override
  public void verify() {
    kernels.expect("the data sent", link.buffer(), Expected.copyOf(content));
  }
}

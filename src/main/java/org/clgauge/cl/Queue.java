package org.clgauge.cl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/**
 * A command queue. Reads and writes block: JOCL parks a thread for each one that does not. They
 * move the host buffer's whole capacity, since JOCL does not check a size against it.
 */
public record Queue(cl_command_queue handle) implements Resource {
  public void launch(Kernel kernel, Range range) {
    enqueue(kernel, range, null);
  }

  public Event launchWithEvent(Kernel kernel, Range range) {
    cl_event event = new cl_event();
    enqueue(kernel, range, event);
    return new Event(event);
  }

  private void enqueue(Kernel kernel, Range range, @Nullable cl_event event) {
    ClException.check(
        CL.clEnqueueNDRangeKernel(
            handle,
            kernel.handle(),
            range.global.length,
            null,
            range.global,
            range.local,
            0,
            null,
            event),
        "clEnqueueNDRangeKernel");
  }

  /** Launches and waits. */
  public void run(Kernel kernel, Range range) {
    launch(kernel, range);
    finish();
  }

  public void flush() {
    ClException.check(CL.clFlush(handle), "clFlush");
  }

  public void finish() {
    ClException.check(CL.clFinish(handle), "clFinish");
  }

  /** Returns once the host memory may be reused, which can be before the device has the data. */
  public void write(Buffer to, long offset, ByteBuffer from) {
    ClException.check(
        CL.clEnqueueWriteBuffer(
            handle, to.handle(), true, offset, from.capacity(), Pointer.to(from), 0, null, null),
        "clEnqueueWriteBuffer");
  }

  public void read(Buffer from, long offset, ByteBuffer to) {
    ClException.check(
        CL.clEnqueueReadBuffer(
            handle, from.handle(), true, offset, to.capacity(), Pointer.to(to), 0, null, null),
        "clEnqueueReadBuffer");
  }

  public int[] readWords(Buffer from, long firstWord, int count) {
    ByteBuffer bytes = ByteBuffer.allocate(count * Integer.BYTES).order(ByteOrder.nativeOrder());
    read(from, firstWord * Integer.BYTES, bytes);
    int[] words = new int[count];
    bytes.asIntBuffer().get(words);
    return words;
  }

  /** Sets every word, and waits. */
  public void fill(Buffer buffer, int word) {
    ClException.check(
        CL.clEnqueueFillBuffer(
            handle,
            buffer.handle(),
            Pointer.to(new int[] {word}),
            Integer.BYTES,
            0,
            buffer.bytes(),
            0,
            null,
            null),
        "clEnqueueFillBuffer");
    finish();
  }

  @Override
  public void close() {
    ClException.check(CL.clReleaseCommandQueue(handle), "clReleaseCommandQueue");
  }
}

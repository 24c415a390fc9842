package org.clgauge.cl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/**
 * A command queue. Reads and writes move the host buffer's whole capacity, since JOCL does not
 * check a size against it. One that does not block needs a direct buffer, and parks one of JOCL's
 * threads until it is done.
 */
public record Queue(cl_command_queue handle) implements Resource {
  private static final Set<Integer> REFUSED_GROUP =
      Set.of(CL.CL_INVALID_WORK_GROUP_SIZE, CL.CL_INVALID_WORK_ITEM_SIZE, CL.CL_OUT_OF_RESOURCES);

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

  /**
   * Launches and waits, unless the driver refuses work-groups of that size. Only trying tells:
   * NVIDIA reports 256 as the limit of kernels that run with 1024.
   */
  public boolean tryRun(Kernel kernel, Range range) {
    try {
      launch(kernel, range);
    } catch (ClException refusal) {
      if (REFUSED_GROUP.contains(refusal.code())) {
        return false;
      }
      throw refusal;
    }
    finish();
    return true;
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
    write(to, offset, from, true);
  }

  public void write(Buffer to, long offset, ByteBuffer from, boolean blocking) {
    ClException.check(
        CL.clEnqueueWriteBuffer(
            handle,
            to.handle(),
            blocking,
            offset,
            from.capacity(),
            Pointer.to(from),
            0,
            null,
            null),
        "clEnqueueWriteBuffer");
  }

  public void read(Buffer from, long offset, ByteBuffer to) {
    read(from, offset, to, true);
  }

  public void read(Buffer from, long offset, ByteBuffer to, boolean blocking) {
    ClException.check(
        CL.clEnqueueReadBuffer(
            handle, from.handle(), blocking, offset, to.capacity(), Pointer.to(to), 0, null, null),
        "clEnqueueReadBuffer");
  }

  public int[] readWords(Buffer from, long firstWord, int count) {
    ByteBuffer bytes = ByteBuffer.allocate(count * Integer.BYTES).order(ByteOrder.nativeOrder());
    read(from, firstWord * Integer.BYTES, bytes);
    int[] words = new int[count];
    bytes.asIntBuffer().get(words);
    return words;
  }

  /** Maps a whole buffer, which must be under 2 GiB: JOCL silently cuts a larger map short. */
  public ByteBuffer map(Buffer buffer, long flags, boolean blocking) {
    int bytes = Math.toIntExact(buffer.bytes());
    return ClException.create(
            "clEnqueueMapBuffer",
            code ->
                CL.clEnqueueMapBuffer(
                    handle, buffer.handle(), blocking, flags, 0, bytes, 0, null, null, code))
        .order(ByteOrder.nativeOrder());
  }

  public void unmap(Buffer buffer, ByteBuffer mapped) {
    ClException.check(
        CL.clEnqueueUnmapMemObject(handle, buffer.handle(), mapped, 0, null, null),
        "clEnqueueUnmapMemObject");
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

  /** Enqueues a copy within the device. */
  public void copy(Buffer from, long fromOffset, Buffer to, long toOffset, long bytes) {
    ClException.check(
        CL.clEnqueueCopyBuffer(
            handle, from.handle(), to.handle(), fromOffset, toOffset, bytes, 0, null, null),
        "clEnqueueCopyBuffer");
  }

  @Override
  public void close() {
    ClException.check(CL.clReleaseCommandQueue(handle), "clReleaseCommandQueue");
  }
}

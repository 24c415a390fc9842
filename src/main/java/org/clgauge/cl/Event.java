package org.clgauge.cl;

import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_event;

/** One command on a queue. Its times need a profiling queue, and a command that has finished. */
public record Event(cl_event handle) implements Resource {
  /** Nanoseconds on the device's clock, which has nothing to do with the host's. */
  public record Times(long queued, long start, long end) {
    public long nanos() {
      return end - start;
    }
  }

  public void await() {
    ClException.check(CL.clWaitForEvents(1, new cl_event[] {handle}), "clWaitForEvents");
  }

  /** The action runs on one of the driver's threads. */
  public void whenComplete(Runnable action) {
    ClException.check(
        CL.clSetEventCallback(handle, CL.CL_COMPLETE, (event, status, data) -> action.run(), null),
        "clSetEventCallback");
  }

  public Times times() {
    return new Times(
        time(CL.CL_PROFILING_COMMAND_QUEUED),
        time(CL.CL_PROFILING_COMMAND_START),
        time(CL.CL_PROFILING_COMMAND_END));
  }

  private long time(int name) {
    long[] nanos = new long[1];
    ClException.check(
        CL.clGetEventProfilingInfo(handle, name, Sizeof.cl_ulong, Pointer.to(nanos), null),
        "clGetEventProfilingInfo");
    return nanos[0];
  }

  @Override
  public void close() {
    ClException.check(CL.clReleaseEvent(handle), "clReleaseEvent");
  }
}

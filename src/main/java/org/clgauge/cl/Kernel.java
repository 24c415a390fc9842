package org.clgauge.cl;

import org.clgauge.cl.device.ClDevice;
import org.clgauge.cl.device.Info;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;
import org.jspecify.annotations.Nullable;

/** A kernel and its current arguments. */
public final class Kernel implements Resource {
  private final cl_kernel handle;
  private final ClDevice device;

  Kernel(cl_kernel handle, ClDevice device) {
    this.handle = handle;
    this.device = device;
  }

  public cl_kernel handle() {
    return handle;
  }

  /** Sets the arguments in order; each is a buffer, an int, a long, a float or raw bytes. */
  public Kernel args(Object... values) {
    for (int index = 0; index < values.length; index++) {
      arg(index, values[index]);
    }
    return this;
  }

  public Kernel arg(int index, Object value) {
    if (value instanceof Buffer buffer) {
      return arg(index, Sizeof.cl_mem, Pointer.to(buffer.handle()));
    } else if (value instanceof Integer number) {
      return arg(index, Sizeof.cl_int, Pointer.to(new int[] {number}));
    } else if (value instanceof Long number) {
      return arg(index, Sizeof.cl_long, Pointer.to(new long[] {number}));
    } else if (value instanceof Float number) {
      return arg(index, Sizeof.cl_float, Pointer.to(new float[] {number}));
    } else if (value instanceof byte[] bytes) {
      return arg(index, bytes.length, Pointer.to(bytes));
    }
    throw new IllegalArgumentException("no kernel argument: " + value);
  }

  /** With no value, the argument is that many bytes of local memory. */
  public Kernel arg(int index, long bytes, @Nullable Pointer value) {
    ClException.check(CL.clSetKernelArg(handle, index, bytes, value), "clSetKernelArg");
    return this;
  }

  public Info workGroupInfo() {
    return (name, size, value, needed) ->
        CL.clGetKernelWorkGroupInfo(handle, device.id(), name, size, value, needed);
  }

  public long maxGroupSize() {
    return workGroupInfo().number(CL.CL_KERNEL_WORK_GROUP_SIZE);
  }

  /** At least this many work-items, in groups of a good size. The kernel ignores the surplus. */
  public Range covering(long items) {
    long group = Long.highestOneBit(Math.min(256, maxGroupSize()));
    return Range.of((items + group - 1) / group * group, group);
  }

  public int parameterCount() {
    Info info =
        (name, size, value, needed) -> CL.clGetKernelInfo(handle, name, size, value, needed);
    return (int) info.number(CL.CL_KERNEL_NUM_ARGS);
  }

  public Info parameterInfo(int index) {
    return (name, size, value, needed) ->
        CL.clGetKernelArgInfo(handle, index, name, size, value, needed);
  }

  @Override
  public void close() {
    ClException.check(CL.clReleaseKernel(handle), "clReleaseKernel");
  }
}

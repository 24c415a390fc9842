package org.clgauge.cl;

import java.nio.ByteBuffer;
import org.clgauge.cl.device.ClDevice;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** A context on one device, and the source of everything else. */
public final class Context implements Resource {
  private final ClDevice device;
  private final cl_context handle;

  public Context(ClDevice device) {
    this(device, new cl_context_properties());
  }

  /** The device's platform is added to the properties. */
  public Context(ClDevice device, cl_context_properties properties) {
    this.device = device;
    properties.addProperty(CL.CL_CONTEXT_PLATFORM, device.platform().id());
    cl_device_id[] devices = {device.id()};
    handle =
        ClException.create(
            "clCreateContext",
            code -> CL.clCreateContext(properties, 1, devices, null, null, code));
  }

  public ClDevice device() {
    return device;
  }

  public cl_context handle() {
    return handle;
  }

  /** An in-order queue without profiling, which on some drivers doubles the cost of a launch. */
  public Queue plainQueue() {
    return queue(0);
  }

  public Queue profilingQueue() {
    return queue(CL.CL_QUEUE_PROFILING_ENABLE);
  }

  public Queue outOfOrderProfilingQueue() {
    return queue(CL.CL_QUEUE_PROFILING_ENABLE | CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }

  @SuppressWarnings("deprecation") // Its successor does not exist in OpenCL 1.2.
  private Queue queue(long properties) {
    return new Queue(
        ClException.create(
            "clCreateCommandQueue",
            code -> CL.clCreateCommandQueue(handle, device.id(), properties, code)));
  }

  public Buffer buffer(long bytes) {
    return buffer(0, bytes, null);
  }

  /** With {@code CL_MEM_USE_HOST_PTR}, the caller holds the host memory until the release. */
  public Buffer buffer(long flags, long bytes, @Nullable ByteBuffer host) {
    Pointer pointer = host == null ? null : Pointer.to(host);
    int[] code = new int[1];
    cl_mem memory = CL.clCreateBuffer(handle, CL.CL_MEM_READ_WRITE | flags, bytes, pointer, code);
    ClException.check(code[0], "clCreateBuffer");
    return new Buffer(memory, bytes);
  }

  /** Compiles source text. A failure's message carries the build log. */
  public Program build(String source, String options) {
    return Program.compiled(handle, device, source, options);
  }

  /** Builds a program from what {@link Program#binary} gave, here or on another device. */
  public Program load(byte[] binary, String options) {
    cl_device_id[] devices = {device.id()};
    long[] lengths = {binary.length};
    byte[][] binaries = {binary};
    cl_program program =
        ClException.create(
            "clCreateProgramWithBinary",
            code ->
                CL.clCreateProgramWithBinary(
                    handle, 1, devices, lengths, binaries, new int[1], code));
    return Program.built(program, device, options);
  }

  @Override
  public void close() {
    ClException.check(CL.clReleaseContext(handle), "clReleaseContext");
  }
}

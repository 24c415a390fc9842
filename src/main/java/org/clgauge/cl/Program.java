package org.clgauge.cl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.clgauge.cl.device.ClDevice;
import org.clgauge.cl.device.Info;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_program;

/** A program, built for one device. */
public final class Program implements Resource {
  private final cl_program handle;
  private final ClDevice device;

  private Program(cl_program handle, ClDevice device) {
    this.handle = handle;
    this.device = device;
  }

  static Program compiled(cl_context context, ClDevice device, String source, String options) {
    String[] sources = {source};
    cl_program program =
        ClException.create(
            "clCreateProgramWithSource",
            code -> CL.clCreateProgramWithSource(context, 1, sources, null, code));
    return built(program, device, options);
  }

  static Program built(cl_program handle, ClDevice device, String options) {
    Program program = new Program(handle, device);
    int code = CL.clBuildProgram(handle, 1, new cl_device_id[] {device.id()}, options, null, null);
    if (code != CL.CL_SUCCESS) {
      try (program) {
        throw new ClException("clBuildProgram", code, ("\n" + program.buildLog()).stripTrailing());
      }
    }
    return program;
  }

  public cl_program handle() {
    return handle;
  }

  public String buildLog() {
    Info info =
        (name, size, value, needed) ->
            CL.clGetProgramBuildInfo(handle, device.id(), name, size, value, needed);
    return info.text(CL.CL_PROGRAM_BUILD_LOG);
  }

  public Kernel kernel(String name) {
    return new Kernel(
        ClException.create(
            "clCreateKernel(" + name + ")", code -> CL.clCreateKernel(handle, name, code)),
        device);
  }

  public List<String> kernelNames() {
    return Arrays.stream(info().text(CL.CL_PROGRAM_KERNEL_NAMES).split(";"))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /**
   * The binary for the device that it was built for. Its context may have others, which have none.
   */
  public byte[] binary() {
    LongBuffer sizes =
        ByteBuffer.wrap(info().bytes(CL.CL_PROGRAM_BINARY_SIZES))
            .order(ByteOrder.nativeOrder())
            .asLongBuffer();
    ByteBuffer[] binaries = new ByteBuffer[sizes.capacity()];
    Arrays.setAll(binaries, index -> HostBytes.allocate(sizes.get(index)));
    Pointer places = Pointer.to(Arrays.stream(binaries).map(Pointer::to).toArray(Pointer[]::new));
    ClException.check(
        info().query(CL.CL_PROGRAM_BINARIES, (long) binaries.length * Sizeof.POINTER, places, null),
        "clGetProgramInfo");
    ByteBuffer built =
        Collections.max(List.of(binaries), Comparator.comparingInt(ByteBuffer::capacity));
    byte[] binary = new byte[built.capacity()];
    built.get(binary);
    return binary;
  }

  private Info info() {
    return (name, size, value, needed) -> CL.clGetProgramInfo(handle, name, size, value, needed);
  }

  @Override
  public void close() {
    ClException.check(CL.clReleaseProgram(handle), "clReleaseProgram");
  }
}

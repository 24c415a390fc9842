package org.clgauge.cl;

import org.clgauge.cl.device.ClDevice;
import org.jocl.CL;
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

  @Override
  public void close() {
    ClException.check(CL.clReleaseProgram(handle), "clReleaseProgram");
  }
}

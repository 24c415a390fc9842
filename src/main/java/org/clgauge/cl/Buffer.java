package org.clgauge.cl;

import org.jocl.CL;
import org.jocl.cl_buffer_region;
import org.jocl.cl_mem;

/** A memory object: a buffer or an image. */
public record Buffer(cl_mem handle, long bytes) implements Resource {
  /** Its length in 32-bit words. */
  public long words() {
    return bytes / Integer.BYTES;
  }

  /** A sub-buffer, whose offset must be a multiple of the device's alignment. */
  public Buffer part(long offset, long length) {
    cl_buffer_region region = new cl_buffer_region(offset, length);
    return new Buffer(
        ClException.create(
            "clCreateSubBuffer",
            code -> CL.clCreateSubBuffer(handle, 0, CL.CL_BUFFER_CREATE_TYPE_REGION, region, code)),
        length);
  }

  @Override
  public void close() {
    ClException.check(CL.clReleaseMemObject(handle), "clReleaseMemObject");
  }
}

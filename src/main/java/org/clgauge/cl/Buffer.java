package org.clgauge.cl;

import org.jocl.CL;
import org.jocl.cl_mem;

/** A memory object: a buffer or an image. */
public record Buffer(cl_mem handle, long bytes) implements Resource {
  /** Its length in 32-bit words. */
  public long words() {
    return bytes / Integer.BYTES;
  }

  @Override
  public void close() {
    ClException.check(CL.clReleaseMemObject(handle), "clReleaseMemObject");
  }
}

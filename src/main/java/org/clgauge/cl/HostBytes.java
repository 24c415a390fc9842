package org.clgauge.cl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Host memory that a driver can use directly. */
public final class HostBytes {
  public static final int PAGE = 4096;

  /** Java indexes a buffer with an int. */
  public static final long LARGEST = Integer.MAX_VALUE - 2L * PAGE;

  private HostBytes() {}

  /** Page-aligned, zeroed and in the host's byte order. */
  public static ByteBuffer allocate(long bytes) {
    return ByteBuffer.allocateDirect(Math.toIntExact(bytes + 2L * PAGE))
        .alignedSlice(PAGE)
        .slice(0, (int) bytes)
        .order(ByteOrder.nativeOrder());
  }
}

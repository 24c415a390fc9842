package org.clgauge.bench.transfer;

import java.nio.ByteBuffer;
import org.clgauge.cl.Buffer;
import org.clgauge.cl.Queue;
import org.clgauge.measure.HostArrays;
import org.clgauge.measure.OpenDevice;
import org.clgauge.measure.verify.NoiseKernels;
import org.jocl.CL;

/** Sets up transfers of one size with one kind of host memory. */
public final class Movers {
  private final OpenDevice device;
  private final String host;
  private final long bytes;
  private final NoiseKernels noise;

  public Movers(OpenDevice device, String host, long bytes) {
    HostArrays.requireAddressable(bytes);
    this.device = device;
    this.host = host;
    this.bytes = bytes;
    noise = new NoiseKernels(device);
  }

  public Activity toDevice() {
    Link link = newLink();
    return new Sending(link, noise, bytesMovedBy(link));
  }

  public Activity toHost() {
    Link link = newLink();
    return new Fetching(link, noise, bytesMovedBy(link));
  }

  private long bytesMovedBy(Link link) {
    return link instanceof Link.Mapping mapping && mapping.isZeroCopy() ? 0 : bytes;
  }

  private Link newLink() {
    Queue queue = device.own(device.context().plainQueue());
    Buffer buffer = device.buffer(bytes);
    return switch (host) {
      case "mapped" -> new Link.Mapping(queue, buffer);
      case "pinned" -> new Link.Copying(queue, buffer, pinned(queue));
      default -> new Link.Copying(queue, buffer, HostArrays.allocate(bytes));
    };
  }

  /** OpenCL has no call to pin memory, but drivers pin what they allocate for the host. */
  private ByteBuffer pinned(Queue queue) {
    Buffer staging = device.own(device.context().buffer(CL.CL_MEM_ALLOC_HOST_PTR, bytes, null));
    ByteBuffer mapped = queue.map(staging, CL.CL_MAP_READ | CL.CL_MAP_WRITE, true);
    device.own(
        () -> {
          queue.unmap(staging, mapped);
          queue.finish();
        });
    return mapped;
  }
}

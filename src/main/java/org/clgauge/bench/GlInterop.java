package org.clgauge.bench;

import static org.clgauge.api.Case.Profile.FULL;
import static org.clgauge.api.Case.Profile.QUICK;
import static org.clgauge.api.Case.Profile.STANDARD;
import static org.clgauge.api.Meaning.Role.CHOICE;
import static org.clgauge.api.Meaning.Role.COUNT;
import static org.clgauge.api.Meaning.Role.SIZE;
import static org.clgauge.api.Metric.SCORE;
import static org.clgauge.api.Metric.Source.DEVICE;

import java.util.Collections;
import java.util.List;
import org.clgauge.api.Case;
import org.clgauge.api.CaseFailure;
import org.clgauge.api.Device;
import org.clgauge.api.Meaning;
import org.clgauge.api.Metric;
import org.clgauge.api.Metrics;
import org.clgauge.api.Needs;
import org.clgauge.api.Question;
import org.clgauge.api.internal.Transcript;
import org.clgauge.bench.interop.Frames;
import org.clgauge.bench.interop.Route;
import org.clgauge.bench.support.Choices;
import org.jocl.CL;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Sharing can cost a hundred times the kernels, and only once enough memory is in use. */
@State(Scope.Benchmark)
@Question("What does it cost to share a buffer between OpenGL and OpenCL?")
@Metric(name = SCORE, means = "the whole frame")
@Metric(name = Frames.GL_FINISH, means = "OpenGL writes to each buffer, and glFinish", phase = true)
@Metric(name = Frames.CREATE, means = "creating OpenCL's objects, if a frame does", phase = true)
@Metric(name = Frames.ACQUIRE, means = "handing the buffers to OpenCL", phase = true)
@Metric(name = Frames.KERNEL, means = "the kernels, by their events", from = DEVICE, phase = true)
@Metric(
    name = Frames.RELEASE,
    means = "handing them back, and releasing what the frame created",
    phase = true)
@Metric(name = Frames.OVERHEAD, means = "the frame less its kernels", judged = false)
// Forks differ far more than iterations do, so more would hardly narrow the interval.
@Measurement(iterations = 3)
public class GlInterop {
  private static final String EVERY_ROUTE = "route=glSharing,externalMemory,hostCopy";
  private static final String EVERY_LIFETIME = "lifetime=once,perFrame";

  @Param({"glSharing", "externalMemory", "hostCopy"})
  @Meaning(role = CHOICE, is = "cl_khr_gl_sharing, memory that Vulkan exports, or host copies")
  public String route;

  @Param({"once", "perFrame"})
  @Meaning(role = CHOICE, is = "whether OpenCL's objects are created once or in every frame")
  public String lifetime;

  @Benchmark
  @Case(
      from = QUICK,
      params = {"route=externalMemory", "lifetime=perFrame", "size=32MiB", "buffers=2"})
  @Case(
      from = QUICK,
      params = {"route=hostCopy", "lifetime=once", "size=32MiB", "buffers=2"})
  @Case(
      from = STANDARD,
      params = {"route=externalMemory", "lifetime=once", "size=32MiB", "buffers=2"})
  @Case(
      from = STANDARD,
      params = {"route=glSharing", "lifetime=perFrame", "size=32MiB", "buffers=2"})
  @Case(
      from = STANDARD,
      params = {"route=externalMemory", "lifetime=perFrame", "size=96MiB,256MiB", "buffers=2"})
  @Case(
      from = FULL,
      params = {EVERY_ROUTE, "lifetime=perFrame", "size=32MiB,96MiB,256MiB,768MiB", "buffers=2"})
  @Case(
      from = FULL,
      params = {EVERY_ROUTE, "lifetime=once", "size=32MiB", "buffers=2"})
  @Case(
      from = FULL,
      params = {EVERY_ROUTE, EVERY_LIFETIME, "size=1MiB,200MiB,1GiB", "buffers=1"})
  // On the host route, OpenGL and OpenCL each hold a copy.
  @Needs(buffers = 2, times = "buffers")
  public void frame(EqualBuffers scene, Metrics metrics) {
    scene.frames.next(metrics);
  }

  @Benchmark
  @Case(
      from = STANDARD,
      params = {"route=glSharing,externalMemory", "lifetime=perFrame"})
  @Case(
      from = FULL,
      params = {EVERY_ROUTE, EVERY_LIFETIME})
  public void mesh(Mesh scene, Metrics metrics) {
    scene.frames.next(metrics);
  }

  private Frames open(Device device, List<Long> sizes, Frames.Parameters parameters) {
    Transcript.current().cannotFollow("needs OpenGL");
    return Frames.open(
        device,
        Choices.parse(Route.class, route),
        Choices.parse(Frames.Lifetime.class, lifetime),
        sizes,
        parameters);
  }

  /** Some buffers of one size. */
  @State(Scope.Benchmark)
  public static class EqualBuffers {
    @Param("1")
    @Meaning(role = COUNT, is = "how many buffers are shared at once")
    public String buffers;

    @Param("32MiB")
    @Meaning(role = SIZE, is = "each buffer", multipleOf = 2 * Integer.BYTES)
    public String size;

    private Frames frames;

    @Setup
    public void prepare(GlInterop way, Device device) {
      List<Long> sizes = Collections.nCopies(Integer.parseInt(buffers), Device.bytes(size));
      frames = way.open(device, sizes, Frames.Parameters.AS_ARGUMENTS);
    }

    @TearDown
    public void verify() {
      frames.verify();
    }
  }

  /** The indices and positions of a closed mesh, which has half as many vertices as triangles. */
  @State(Scope.Benchmark)
  public static class Mesh {
    private static final long TRIANGLES = 17_000_000;
    private static final long INDEX_BYTES = TRIANGLES * 3 * Integer.BYTES;
    private static final long POSITION_BYTES = TRIANGLES / 2 * 3 * Float.BYTES;

    private Frames frames;

    @Setup
    public void prepare(GlInterop way, Device device) {
      if (INDEX_BYTES > device.info(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE)) {
        throw CaseFailure.unsupported("the mesh's indices exceed the device's largest buffer");
      }
      frames =
          way.open(device, List.of(INDEX_BYTES, POSITION_BYTES), Frames.Parameters.IN_NEW_BUFFER);
    }

    @TearDown
    public void verify() {
      frames.verify();
    }
  }
}

package org.clgauge.program;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.clgauge.engine.Engine;
import org.clgauge.engine.device.Discovery;
import org.clgauge.engine.device.NoDeviceException;
import org.clgauge.engine.device.Target;
import org.clgauge.engine.process.Cache;
import org.clgauge.engine.process.Reply;
import org.clgauge.engine.process.Workspace;
import org.clgauge.program.records.RecordedDevice;
import org.clgauge.results.BadInputException;
import org.clgauge.results.DeviceInfo;
import org.clgauge.results.Warning;

/** Asks workers about the devices that a program used, at times when the program is not running. */
final class Devices {
  private static final String COSTS_KEY = "costs in a full queue";

  final Workspace workspace;
  private final Engine engine;
  private final boolean useCache;
  private final Map<Map<String, String>, List<Target>> targets = new HashMap<>();
  private final Map<DeviceInfo, DeviceCosts> costs = new HashMap<>();

  Devices(Engine engine, boolean useCache) {
    this.engine = engine;
    workspace = engine.workspace();
    this.useCache = useCache;
  }

  /**
   * Empty if only the program sees the device, as when a script of its own sets the loader's list.
   */
  Optional<Target> find(RecordedDevice device, Map<String, String> env) {
    return targets.computeIfAbsent(env, this::list).stream()
        .filter(target -> device.isSameAs(target.device(), target.deviceIndex()))
        .findFirst();
  }

  private List<Target> list(Map<String, String> env) {
    return orElse(() -> Discovery.find(workspace, env, warning -> {}), List.of());
  }

  /**
   * A profile is not lost because no worker can start, as after the program has filled the disk.
   */
  static <T> T orElse(Supplier<T> withWorkers, T otherwise) {
    try {
      return withWorkers.get();
    } catch (NoDeviceException | BadInputException noWorker) {
      return otherwise;
    }
  }

  /** What makes the times on a device less trustworthy. */
  List<Warning> warningsAbout(RecordedDevice device, Map<String, String> env) {
    List<Warning> warnings = new ArrayList<>();
    find(device, env)
        .ifPresent(
            target -> warnings.addAll(orElse(() -> engine.warningsAbout(target), List.of())));
    if (device.info().gpu() && costsOf(device, env).launchNanos() == 0) {
      warnings.add(
          new Warning(
              "event-cost-unknown",
              "clgauge could not time an empty kernel on "
                  + device.info().name()
                  + ", so each launch's time still includes a few µs for its event"));
    }
    return warnings;
  }

  /**
   * All runs on one device and driver share these, so that their noise is no part of a comparison.
   */
  DeviceCosts costsOf(RecordedDevice device, Map<String, String> env) {
    return find(device, env)
        .filter(target -> !target.device().type().equals("cpu"))
        .map(
            target ->
                costs.computeIfAbsent(
                    target.device().withIndex(0),
                    same -> orElse(() -> measure(target), DeviceCosts.UNKNOWN)))
        .orElse(DeviceCosts.UNKNOWN);
  }

  private DeviceCosts measure(Target target) {
    Optional<Cache> cache = cacheOf(target);
    Optional<ByteBuffer> stored = cache.flatMap(one -> one.get(COSTS_KEY)).map(ByteBuffer::wrap);
    if (stored.isPresent()) {
      ByteBuffer in = stored.get();
      return new DeviceCosts(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble());
    }
    if (!(target.runAlone(new DeviceCosts.Measure(), workspace, null)
        instanceof Reply.Done<DeviceCosts> done)) {
      return DeviceCosts.UNKNOWN;
    }
    DeviceCosts measured = done.value();
    ByteBuffer out = ByteBuffer.allocate(4 * Double.BYTES);
    out.putDouble(measured.eventNanos()).putDouble(measured.launchNanos());
    out.putDouble(measured.uploadRate()).putDouble(measured.downloadRate());
    cache
        .filter(one -> engine.warningsAbout(target).isEmpty())
        .ifPresent(one -> one.put(out.array(), COSTS_KEY));
    return measured;
  }

  private Optional<Cache> cacheOf(Target target) {
    return useCache
        ? Cache.ofUser("profile", target.device().withIndex(0).toString())
        : Optional.empty();
  }
}

package org.clgauge.measure.tune;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.TreeMap;
import org.clgauge.measure.OpenDevice;

/** Searches the launch settings of a {@code @Tuned} benchmark. */
public interface Tuner {
  /** The forks get the values back from {@link #chosen}. */
  Map<String, Integer> tune(OpenDevice device, String method, Map<String, String> params);

  /** In a fork: what its benchmark's tuner chose. */
  static Map<String, Integer> chosen(OpenDevice device) {
    Map<String, Integer> values = new TreeMap<>();
    device.request().given().forEach((name, value) -> values.put(name, Integer.valueOf(value)));
    return values;
  }

  static int setting(Map<String, Integer> settings, String name) {
    return requireNonNull(settings.get(name), name);
  }
}

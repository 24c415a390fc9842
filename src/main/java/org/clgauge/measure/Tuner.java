package org.clgauge.measure;

import java.util.Map;

/** Searches the launch settings of a {@code @Tuned} benchmark. */
public interface Tuner {
  /** The forks find the values under the same names in their request. */
  Map<String, String> tune(OpenDevice device, String method, Map<String, String> params);
}

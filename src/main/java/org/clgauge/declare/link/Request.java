package org.clgauge.declare.link;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/**
 * What the launcher tells a child. It travels as a properties file, which a fresh JVM reads in a
 * fraction of the time that JSON or a serialised record would take.
 *
 * @param given tuned values, and whatever else the launcher knows and the child needs
 * @param metrics the quantity of each declared metric, by name
 * @param variables to add to the child's environment
 */
public record Request(
    int platformIndex,
    int deviceIndex,
    String deviceName,
    Map<String, String> given,
    Map<String, String> metrics,
    Map<String, String> variables) {

  /** The value of something that the launcher must have given. */
  public String given(String name) {
    return requireNonNull(given.get(name), name);
  }

  Properties toProperties() {
    Properties properties = new Properties();
    properties.setProperty("platform", Integer.toString(platformIndex));
    properties.setProperty("device", Integer.toString(deviceIndex));
    properties.setProperty("deviceName", deviceName);
    given.forEach((name, value) -> properties.setProperty("given." + name, value));
    metrics.forEach((name, value) -> properties.setProperty("metric." + name, value));
    variables.forEach((name, value) -> properties.setProperty("variable." + name, value));
    return properties;
  }

  static Request of(Properties properties) {
    return new Request(
        Integer.parseInt(properties.getProperty("platform")),
        Integer.parseInt(properties.getProperty("device")),
        properties.getProperty("deviceName"),
        section(properties, "given."),
        section(properties, "metric."),
        section(properties, "variable."));
  }

  private static Map<String, String> section(Properties properties, String prefix) {
    Map<String, String> values = new TreeMap<>();
    for (String key : properties.stringPropertyNames()) {
      if (key.startsWith(prefix)) {
        values.put(key.substring(prefix.length()), properties.getProperty(key));
      }
    }
    return values;
  }
}

package org.clgauge.run.device;

import java.util.Map;
import java.util.TreeMap;
import org.clgauge.declare.link.Request;
import org.clgauge.model.machine.Device;

/**
 * A device, and how a child reaches it.
 *
 * @param env the user's variables
 * @param isolation variables that hide a broken driver from the loader
 */
public record Target(
    Device device,
    int platformIndex,
    int deviceIndex,
    Map<String, String> env,
    Map<String, String> isolation) {

  public Request request(Map<String, String> given, Map<String, String> metrics) {
    Map<String, String> variables = new TreeMap<>(env);
    variables.putAll(isolation);
    return new Request(platformIndex, deviceIndex, device.name(), given, metrics, variables);
  }
}

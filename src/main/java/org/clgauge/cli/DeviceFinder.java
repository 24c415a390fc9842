package org.clgauge.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.clgauge.engine.device.DeviceChoice;
import org.clgauge.engine.device.Discovery;
import org.clgauge.engine.device.Surroundings;
import org.clgauge.engine.device.Target;
import org.clgauge.engine.process.Workspace;
import org.clgauge.results.DeviceInfo;
import org.clgauge.results.Environment;
import org.jspecify.annotations.Nullable;

/** Finds the devices that a measuring command is to use. */
record DeviceFinder(Workspace workspace, RunOptions options, Consumer<String> warn) {
  private List<Target> discover(Map<String, String> env) {
    CompletableFuture<Void> loading = CompletableFuture.runAsync(OutputRehearsal::withoutResults);
    List<Target> found = Discovery.find(workspace, env, warn);
    loading.join();
    return found;
  }

  List<Target> choose(Map<String, String> env, @Nullable String wish) {
    List<Target> chosen = DeviceChoice.pick(discover(env), wish);
    DeviceInfo first = chosen.get(0).device();
    if (wish == null && !first.gpu()) {
      warn.accept(
          "no GPU was found, so the "
              + first.type().toUpperCase(Locale.ROOT)
              + " device is measured");
    }
    return chosen;
  }

  /** The device model of a stored run, with that run's variables under the user's. */
  Target findAgain(Environment stored, String whose) {
    Map<String, String> env = new TreeMap<>(Surroundings.driverVariables(stored.env()));
    // A stored run may come from anywhere, so it sets no other variable, and names no file.
    env.entrySet().removeIf(variable -> !variable.getValue().matches("[\\w ,=-]*"));
    env.putAll(options.children.env());
    for (String name : stored.env().keySet()) {
      if (!env.containsKey(name)) {
        warn.accept(whose + " was measured with " + name + " set; give it again with --env");
      }
    }
    List<Target> found = discover(env);
    return DeviceChoice.like(
        options.device == null ? found : DeviceChoice.pick(found, options.device), stored.device());
  }
}

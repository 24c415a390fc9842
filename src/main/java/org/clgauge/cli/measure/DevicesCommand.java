package org.clgauge.cli.measure;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.clgauge.cli.ExitCode;
import org.clgauge.cli.FormatOption;
import org.clgauge.render.Escape;
import org.clgauge.render.devices.DevicesOutput;
import org.clgauge.render.devices.ListedDevice;
import org.clgauge.run.device.Discovery;
import org.clgauge.run.device.GlRoutes;
import org.clgauge.run.device.Target;
import org.clgauge.run.process.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "devices",
    description =
        "Lists the OpenCL devices with their index, driver, limits, capabilities and OpenGL routes.",
    footer = {"%nExample:", "  java -jar benchmarks.jar devices --format json"})
public final class DevicesCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ChildOptions children;
  @Mixin private FormatOption output;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    try (Workspace workspace = children.newWorkspace()) {
      List<Target> targets =
          Discovery.find(
              workspace, children.env(), text -> err.println(Escape.terminal("warning: " + text)));
      DevicesOutput.write(
          targets.stream()
              .map(target -> new ListedDevice(target.device(), GlRoutes.of(target, workspace)))
              .toList(),
          output.format(),
          spec.commandLine().getOut());
      return ExitCode.DONE;
    }
  }
}

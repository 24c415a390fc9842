package org.clgauge.render.devices;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.clgauge.model.machine.Device;
import org.clgauge.render.Format;
import org.clgauge.render.Scaled;
import org.clgauge.render.table.Fields;
import org.clgauge.render.table.Json;
import org.clgauge.render.table.Page;

/** The list of devices, in any format. */
public final class DevicesOutput {
  private static final Fields<Device> FIELDS =
      new Fields<Device>()
          .with("index", Device::index)
          .with("name", Device::name)
          .with("type", Device::type)
          .with("vendor", Device::vendor)
          .with("platform", Device::platform)
          .with("openclVersion", Device::openclVersion)
          .with("driver", Device::driver)
          .with("driverChecksum", Device::driverChecksum)
          .with("uuid", Device::uuid)
          .with("pciAddress", Device::pciAddress)
          .with("globalMemoryBytes", device -> device.limits().globalMemoryBytes())
          .with("maxAllocationBytes", device -> device.limits().maxAllocationBytes())
          .with("localMemoryBytes", device -> device.limits().localMemoryBytes())
          .with("cacheBytes", device -> device.limits().cacheBytes())
          .with("computeUnits", device -> device.limits().computeUnits())
          .with("clockMhz", device -> device.limits().clockMhz())
          .with("maxWorkGroupSize", device -> device.limits().maxWorkGroupSize())
          .with("timerResolutionNanos", device -> device.limits().timerResolutionNanos())
          .with("capabilities", Device::capabilities)
          .with("extensions", Device::extensions);

  private DevicesOutput() {}

  public static void write(List<Device> devices, Format format, PrintWriter out) {
    switch (format) {
      case TEXT, MARKDOWN -> {
        Page page = Page.of(format, out);
        devices.forEach(device -> describe(device, page));
      }
      case CSV -> FIELDS.writeCsv(devices, out);
      case JSON -> Json.write(Map.of("devices", FIELDS.objects(devices)), out);
    }
    out.flush();
  }

  private static void describe(Device device, Page page) {
    Device.Limits limits = device.limits();
    page.heading(device.index() + ": " + device.name() + " (" + device.type() + ")");
    page.item(
        "Driver: " + device.platform() + " " + device.driver() + ", " + device.openclVersion());
    String identity =
        Stream.of(device.uuid(), device.pciAddress())
            .filter(Objects::nonNull)
            .collect(Collectors.joining(", PCI "));
    if (!identity.isEmpty()) {
      page.item("Identity: " + identity);
    }
    page.item(
        "Memory, as reported: %s global, %s in one buffer, %s local, %s cache"
            .formatted(
                Scaled.bytes(limits.globalMemoryBytes()), Scaled.bytes(limits.maxAllocationBytes()),
                Scaled.bytes(limits.localMemoryBytes()), Scaled.bytes(limits.cacheBytes())));
    page.item(
        "Compute: %s at %d MHz, work-groups of up to %d, a timer tick of %d ns"
            .formatted(
                Scaled.count(limits.computeUnits(), "unit"),
                limits.clockMhz(),
                limits.maxWorkGroupSize(),
                limits.timerResolutionNanos()));
    page.item(
        "Capabilities: "
            + (device.capabilities().isEmpty()
                ? "none"
                : String.join(", ", device.capabilities())));
  }
}

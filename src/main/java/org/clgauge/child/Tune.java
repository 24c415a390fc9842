package org.clgauge.child;

import java.util.Map;
import java.util.TreeMap;
import org.clgauge.declare.link.Message;
import org.clgauge.measure.Evidence;
import org.clgauge.measure.tune.Tuner;

/** Runs one search. Arguments: the tuner's class and the benchmark's method. */
public final class Tune {
  private Tune() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Tuner tuner = Class.forName(args[0]).asSubclass(Tuner.class).getConstructor().newInstance();
    Child.runOnDevice(
        device -> {
          Map<String, String> chosen = new TreeMap<>();
          tuner
              .tune(device, args[1], device.request().given())
              .forEach((name, value) -> chosen.put(name, value.toString()));
          Evidence.send(new Message.Chosen(chosen));
        });
  }
}

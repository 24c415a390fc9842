package org.clgauge.child;

import org.clgauge.declare.link.Message;
import org.clgauge.measure.Evidence;
import org.clgauge.measure.Tuner;

/** Runs one search. Arguments: the tuner's class and the benchmark's method. */
public final class Tune {
  private Tune() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Tuner tuner = Class.forName(args[0]).asSubclass(Tuner.class).getConstructor().newInstance();
    Child.runOnDevice(
        device ->
            Evidence.send(
                new Message.Chosen(tuner.tune(device, args[1], device.request().given()))));
  }
}

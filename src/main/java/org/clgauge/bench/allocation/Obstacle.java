package org.clgauge.bench.allocation;

/** What ends a search for more memory. */
public sealed interface Obstacle {
  String describe();

  record Cap(long mib) implements Obstacle {
    @Override
    public String describe() {
      return "the cap of " + mib + " MiB";
    }
  }

  record DriverError(String error) implements Obstacle {
    @Override
    public String describe() {
      return "the driver: " + error;
    }
  }

  record WrongReadBack(String detail) implements Obstacle {
    @Override
    public String describe() {
      return "a wrong read-back: " + detail;
    }
  }
}

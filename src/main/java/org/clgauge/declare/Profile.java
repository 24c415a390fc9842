package org.clgauge.declare;

import java.util.Locale;

/** How much of the suite a run covers. Each profile includes the cases of those before it. */
public enum Profile {
  QUICK(1),
  STANDARD(5),
  FULL(5);

  private final int forks;

  Profile(int forks) {
    this.forks = forks;
  }

  public int forks() {
    return forks;
  }

  public boolean includes(Profile other) {
    return compareTo(other) >= 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package org.clgauge.measure.verify;

/**
 * A different power of two for each launch, so that the output of an earlier launch does not pass
 * for the last one's.
 */
public final class Scales {
  private static final int CYCLE = 97;

  private int launches;

  public float next() {
    launches++;
    return last();
  }

  public float last() {
    return Math.scalb(1f, Math.floorMod(launches, CYCLE) - 8);
  }
}

package org.clgauge.measure.verify;

import java.nio.ByteBuffer;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Endless random data in which every word depends on its address, the same on host and device.
 * Constant data would be compressed by some GPUs, and would hide a wrong address.
 */
public record Noise(int seed) {
  /** All zeros, to show what compression does. */
  public static final Noise ZEROS = new Noise(0);

  /** No noise contains this word, which is a NaN. */
  public static final int POISON = 0xFFC0DEAD;

  /** New for every call, so that what an earlier process left in memory cannot pass for it. */
  public static Noise fresh() {
    return new Noise(ThreadLocalRandom.current().nextInt() | 1);
  }

  /** Read as a float, it lies between 2^-15 and 2 in magnitude. Noise.cl has its twin. */
  public int word(long index) {
    if (seed == 0) {
      return 0;
    }
    int mixed = (int) index * 0x9E3779B1 + (int) (index >>> 32) * 0x7FEB352D + seed;
    mixed = (mixed ^ (mixed >>> 15)) * 0x846CA68B;
    mixed ^= mixed >>> 16;
    return (mixed & 0x87FFFFFF) | 0x38000000;
  }

  public float value(long index) {
    return Float.intBitsToFloat(word(index));
  }

  public void fill(ByteBuffer host) {
    for (int index = 0; index < host.capacity() / Integer.BYTES; index++) {
      host.putInt(index * Integer.BYTES, word(index));
    }
  }

  /** Checks every word of host memory. */
  public void expectIn(ByteBuffer host, String what) {
    for (int index = 0; index < host.capacity() / Integer.BYTES; index++) {
      Words.expect(what, index, host.getInt(index * Integer.BYTES), word(index));
    }
  }
}

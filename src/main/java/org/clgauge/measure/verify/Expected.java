package org.clgauge.measure.verify;

/**
 * What a buffer must hold: {@code scale * x + y}, word by word. With a scale that is a power of
 * two, the product is exact, so the result has the same bits whether or not the compiler fuses.
 */
public record Expected(float scale, Noise x, Noise y) {
  public static Expected copyOf(Noise noise) {
    return new Expected(1, noise, Noise.ZEROS);
  }

  public int word(long index) {
    return Float.floatToRawIntBits(scale * x.value(index) + y.value(index));
  }
}

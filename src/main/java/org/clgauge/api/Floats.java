package org.clgauge.api;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A buffer of floats. For an input, the host knows each value without reading it back. */
public final class Floats extends Buffer {
  private final @Nullable LongToDoubleFunction initial;

  Floats(Buffer buffer, @Nullable LongToDoubleFunction initial) {
    super(buffer.device, buffer.handle(), buffer.bytes(), buffer::close);
    this.initial = initial;
  }

  /** Returns the number of floats. */
  public long length() {
    return words();
  }

  /**
   * Returns the value that an input was created with, whatever kernels have written since. It is
   * quick, and several threads may call it at once.
   *
   * @throws IllegalStateException if the buffer did not come from {@link Device#randomFloats} or
   *     {@link Device#floats}
   */
  public float get(long index) {
    if (initial == null) {
      throw new IllegalStateException("only an input's values are known; use toArray() instead");
    }
    return (float) initial.applyAsDouble(Objects.checkIndex(index, length()));
  }

  /** Reads the present values back from the device. The buffer must be under 2 GiB. */
  public float[] toArray() {
    ByteBuffer host = device.hostBuffer(bytes());
    read(0, host);
    float[] values = new float[(int) length()];
    host.asFloatBuffer().get(values);
    return values;
  }

  void expect(double tolerance, LongToDoubleFunction expected) {
    check(
        0,
        length(),
        (first, words) -> {
          for (int at = 0; at < words.limit(); at++) {
            expect(
                first + at, words.get(at), (float) expected.applyAsDouble(first + at), tolerance);
          }
        });
  }

  private static void expect(long index, int word, float expected, double tolerance) {
    float actual = Float.intBitsToFloat(word);
    boolean agrees =
        Float.isFinite(expected)
            ? Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected))
            : word != POISON && Float.compare(actual, expected) == 0;
    if (!agrees) {
      throw CaseFailure.wrongResult(
          "the output's float %d %s, expected %s"
              .formatted(index, word == POISON ? "was never written" : "is " + actual, expected));
    }
  }
}

package org.clgauge.measure.verify;

import java.util.function.LongToIntFunction;
import org.clgauge.cl.Buffer;
import org.clgauge.cl.Queue;
import org.clgauge.declare.link.CaseFailure;

/** Compares 32-bit words that a device produced with the host's. */
public final class Words {
  private Words() {}

  public static void expect(String what, long index, int actual, int expected) {
    if (actual != expected) {
      throw CaseFailure.wrongResult(
          "%s: word %d is 0x%08x%s, expected 0x%08x"
              .formatted(
                  what, index, actual, actual == Noise.POISON ? " (never written)" : "", expected));
    }
  }

  /** Reads back a stretch of a buffer, and compares each word with the reference at its index. */
  public static void expect(
      String what, Queue queue, Buffer buffer, long first, int count, LongToIntFunction reference) {
    int[] words = queue.readWords(buffer, first, count);
    for (int offset = 0; offset < count; offset++) {
      expect(what, first + offset, words[offset], reference.applyAsInt(first + offset));
    }
  }
}

package org.clgauge.measure.verify;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import org.clgauge.measure.OpenDevice;

/**
 * Endless random data in which every word depends on its address, the same on host and device.
 * Constant data would be compressed by some GPUs, and would hide a wrong address.
 */
public record Noise(int seed) {
  /** All zeros, to show what compression does. */
  public static final Noise ZEROS = new Noise(0);

  /** No noise contains this word, which is a NaN. */
  public static final int POISON = 0xFFC0DEAD;

  private static final int CHUNK = 1 << 14;

  /** New for every call, so that what an earlier process left in memory cannot pass for it. */
  public static Noise fresh() {
    return new Noise(ThreadLocalRandom.current().nextInt() | 1);
  }

  /** Read as a float, it lies between 2^-15 and 2 in magnitude. Noise.cl has its twin. */
  public int word(long index) {
    if (seed == 0) {
      return 0;
    }
    return word(hash(index >>> 2), (int) index & 3);
  }

  private int hash(long quad) {
    int hash = (int) quad * 0x9E3779B1 + (int) (quad >>> 32) * 0x7FEB352D + seed;
    hash = (hash ^ (hash >>> 15)) * 0x846CA68B;
    return hash ^ (hash >>> 16);
  }

  private static int word(int hash, int lane) {
    return ((hash * (0x2C1B3C6D ^ (lane * 0x297A2D3A))) & 0x87FFFFFF) | 0x38000000;
  }

  /** Of the first so many words, a multiple of four, modulo 2^32. */
  public int sum(long words) {
    return chunksOf(words)
        .mapToInt(first -> sum(first, (int) Math.min(CHUNK, words - first)))
        .sum();
  }

  private int sum(long first, int count) {
    int sum = 0;
    for (int offset = 0; offset < count && seed != 0; offset += 4) {
      int hash = hash((first + offset) >>> 2);
      sum += word(hash, 0) + word(hash, 1) + word(hash, 2) + word(hash, 3);
    }
    return sum;
  }

  /** What a kernel's source needs in front of it to make the same noise. */
  public static String source() {
    return OpenDevice.source(Noise.class);
  }

  public float value(long index) {
    return Float.intBitsToFloat(word(index));
  }

  public void fill(ByteBuffer host) {
    IntBuffer words = host.duplicate().clear().order(host.order()).asIntBuffer();
    chunksOf(words.capacity())
        .forEach(first -> words.put((int) first, chunk(first, words.capacity())));
  }

  /** Checks every word of host memory. */
  public void expectIn(ByteBuffer host, String what) {
    IntBuffer words = host.duplicate().clear().order(host.order()).asIntBuffer();
    chunksOf(words.capacity())
        .map(first -> firstDifference(words, (int) first))
        .filter(index -> index >= 0)
        .findFirst()
        .ifPresent(index -> Words.expect(what, index, words.get((int) index), word(index)));
  }

  private int firstDifference(IntBuffer words, int first) {
    int[] expected = chunk(first, words.capacity());
    int offset = words.slice(first, expected.length).mismatch(IntBuffer.wrap(expected));
    return offset < 0 ? -1 : first + offset;
  }

  private static LongStream chunksOf(long words) {
    return Parallel.range((words + CHUNK - 1) / CHUNK).map(chunk -> chunk * CHUNK);
  }

  private int[] chunk(long first, long end) {
    int[] words = new int[(int) Math.min(CHUNK, end - first)];
    int hash = 0;
    for (int offset = 0; offset < words.length && seed != 0; offset++) {
      hash = (offset & 3) == 0 ? hash((first + offset) >>> 2) : hash;
      words[offset] = word(hash, offset & 3);
    }
    return words;
  }
}

package org.clgauge.api;

import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Shares out the host's work on many words among its cores. Java optimises a method only after some
 * hundred calls, and until then threads hold each other up in its counters. So the chunks are
 * short, and one thread does the first of them alone.
 */
final class Chunks {
  static final int WORDS = 1 << 10;

  private static final long DONE_ALONE = 1000;

  private Chunks() {}

  /** The index at which each chunk starts, in a sequential stream and then a parallel one. */
  static Stream<LongStream> between(long start, long end) {
    long first = start / WORDS;
    long last = (end + WORDS - 1) / WORDS;
    long shared = Math.min(last, Math.max(first, DONE_ALONE));
    return Stream.of(LongStream.range(first, shared), LongStream.range(shared, last).parallel())
        .map(chunks -> chunks.map(chunk -> chunk * WORDS));
  }
}

package org.clgauge.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ChunksTest {
  @Property(seed = "14", tries = 100)
  void everyWordIsInExactlyOneChunk(
      @ForAll @IntRange(max = 2000) int chunksBefore,
      @ForAll @IntRange(max = 3_000_000) int words) {
    long start = (long) chunksBefore * Chunks.WORDS;
    long end = start + words;
    assertThat(Chunks.between(start, end).flatMapToLong(chunks -> chunks).toArray())
        .isEqualTo(LongStream.iterate(start, at -> at < end, at -> at + Chunks.WORDS).toArray());
  }
}

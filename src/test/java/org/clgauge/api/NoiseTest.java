package org.clgauge.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.clgauge.api.internal.HostMemory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoiseTest {
  private final Noise noise = new Noise(12345);

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 1024, 1025, 1_024_000, 1_024_001, 1_100_003})
  void aFilledBufferPassesUntilOneWordChanges(int words) {
    ByteBuffer host = HostMemory.allocate((long) words * Integer.BYTES);
    noise.fill(host);
    assertThat(IntStream.range(0, words)).allMatch(at -> host.getInt(at * 4) == noise.word(at));
    noise.expectIn(host, "the data");

    host.putInt((words - 1) * 4, Buffer.POISON);
    assertThatThrownBy(() -> noise.expectIn(host, "the data"))
        .hasMessageContaining("word " + (words - 1) + " is 0xffc0dead (never written)");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 1027, 1_100_003})
  void theSumIsThatOfTheWords(int words) {
    assertThat(noise.sum(words)).isEqualTo(LongStream.range(0, words).mapToInt(noise::word).sum());
  }

  /** A driver that wraps addresses at a power of two must not find the same words there. */
  @Test
  void farAddressesDiffer() {
    assertThat(IntStream.range(0, 40).map(bit -> noise.word(1L << bit)))
        .doesNotHaveDuplicates()
        .doesNotContain(noise.word(0));
  }
}

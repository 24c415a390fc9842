package org.clgauge.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.StreamSupport;

/** What a process left behind. */
public record Result(int exit, String out, String err) {
  public Result expectExit(int code) {
    assertThat(exit).as("exit code; it printed:%n%s%n%s", out, err).isEqualTo(code);
    return this;
  }

  /** A user's mistake: one line, with these words in it, and nothing else. */
  public void expectRefusal(int code, String... words) {
    expectExit(code);
    assertThat(err.lines().filter(line -> line.startsWith("error: "))).hasSize(1);
    assertThat(err).contains(words).doesNotContain("Exception", "\tat ");
    assertThat(out).isEmpty();
  }

  public JsonNode json() {
    try {
      return new ObjectMapper().readTree(out);
    } catch (IOException notJson) {
      throw new AssertionError(out, notJson);
    }
  }

  /** The rows of {@code --format json}. */
  public List<JsonNode> rows() {
    return StreamSupport.stream(json().get("rows").spliterator(), false).toList();
  }
}

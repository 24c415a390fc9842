package org.clgauge.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A headless Firefox. Debian has no geckodriver, so this speaks WebDriver BiDi to it directly. */
public final class Firefox implements Tab, AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Process process;
  private final WebSocket socket;
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final List<String> console = new ArrayList<>();
  private final String tab;
  private int lastId;

  public Firefox(Path emptyProfile) throws IOException, InterruptedException {
    Files.writeString(
        emptyProfile.resolve("user.js"),
        "user_pref('network.dns.disabled', true);\nuser_pref('fission.autostart', false);\n");
    ProcessBuilder builder =
        new ProcessBuilder(
                "firefox-esr",
                "--headless",
                "--no-remote",
                "--remote-debugging-port=0",
                "--profile",
                emptyProfile.toString())
            .redirectErrorStream(true);
    builder.environment().put("HOME", emptyProfile.toString());
    process = builder.start();
    String address =
        process
            .inputReader()
            .lines()
            .filter(line -> line.startsWith("WebDriver BiDi listening on "))
            .findFirst()
            .orElseThrow()
            .replaceFirst(".* ", "");
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .buildAsync(URI.create(address + "/session"), new Listener())
            .join();
    send("session.new", Map.of("capabilities", Map.of()));
    send("session.subscribe", Map.of("events", List.of("log.entryAdded")));
    tab = send("browsingContext.create", Map.of("type", "tab")).get("context").asText();
  }

  @Override
  public void show(Path page, int width) throws IOException, InterruptedException {
    send(
        "browsingContext.setViewport",
        Map.of("context", tab, "viewport", Map.of("width", width, "height", 900)));
    send(
        "browsingContext.navigate",
        Map.of("context", tab, "url", page.toUri().toString(), "wait", "complete"));
  }

  @Override
  public <T> T run(Class<T> type, String script) throws IOException, InterruptedException {
    String expression = Tab.onceSettled(script) + ".then(value => JSON.stringify(value ?? null))";
    JsonNode reply =
        send(
            "script.evaluate",
            Map.of(
                "expression", expression, "target", Map.of("context", tab), "awaitPromise", true));
    assertThat(reply.path("type").asText()).as("%s", reply).isEqualTo("success");
    return JSON.readValue(reply.at("/result/value").asText(), type);
  }

  @Override
  public void pointAt(int x, int y) throws IOException, InterruptedException {
    perform("pointer", List.of(Map.of("type", "pointerMove", "x", x, "y", y)));
  }

  @Override
  public void press(CharSequence key) throws IOException, InterruptedException {
    String value = key.toString();
    perform(
        "key",
        List.of(
            Map.of("type", "keyDown", "value", value), Map.of("type", "keyUp", "value", value)));
  }

  private void perform(String input, List<?> actions) throws IOException, InterruptedException {
    send(
        "input.performActions",
        Map.of(
            "context",
            tab,
            "actions",
            List.of(Map.of("type", input, "id", input, "actions", actions))));
  }

  /** Errors and all else that pages have logged. */
  public List<String> console() {
    return console;
  }

  private JsonNode send(String method, Map<String, ?> params)
      throws IOException, InterruptedException {
    socket
        .sendText(
            JSON.writeValueAsString(Map.of("id", ++lastId, "method", method, "params", params)),
            true)
        .join();
    while (true) {
      String text = messages.poll(3, TimeUnit.MINUTES);
      assertThat(text).as("Firefox's answer to " + method).isNotNull();
      JsonNode message = JSON.readTree(text);
      if (message.has("id")) {
        assertThat(message.has("result")).as(text).isTrue();
        return message.get("result");
      }
      console.add(message.at("/params/text").asText());
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> tree =
        Stream.concat(process.descendants(), Stream.of(process.toHandle())).toList();
    tree.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  private final class Listener implements WebSocket.Listener {
    private final StringBuilder parts = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      parts.append(part);
      if (last) {
        messages.add(parts.toString());
        parts.setLength(0);
      }
      from.request(1);
      return null;
    }
  }
}

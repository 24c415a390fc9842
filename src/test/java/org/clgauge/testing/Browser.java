package org.clgauge.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** One headless Chromium for all tests of a JVM, since it takes seconds to start. */
public final class Browser implements Tab {
  /** It warns that it has no typed DevTools client for this version, which nothing here uses. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private static final Browser SHARED = new Browser();

  private final ChromeDriver driver;
  private String address = "";

  private Browser() {
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
  }

  /** On a desktop's screen, in light colours. */
  public static Browser open(Path page) {
    return open(page, 1200, "light");
  }

  public static Browser open(Path page, int width, String scheme) {
    SHARED.load(page, width, scheme);
    return SHARED;
  }

  public static Tab tab() {
    return SHARED;
  }

  @Override
  public void show(Path page, int width) {
    load(page, width, "light");
  }

  @Override
  public <T> T run(Class<T> type, String script) {
    return read(type, script);
  }

  @Override
  public void pointAt(int x, int y) {
    driver.executeCdpCommand(
        "Input.dispatchMouseEvent", Map.of("type", "mouseMoved", "x", x, "y", y));
  }

  @Override
  public void press(CharSequence key) {
    new Actions(driver).sendKeys(key).perform();
  }

  private void load(Path page, int width, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    log(LogType.BROWSER);
    log(LogType.PERFORMANCE);
    address = page.toUri().toString();
    driver.get(address);
  }

  public WebElement find(String selector) {
    return (WebElement) execute("return document.querySelector(arguments[0])", selector);
  }

  public List<String> texts(String selector) {
    return List.of(
        read(
            String[].class,
            "return [...document.querySelectorAll(arguments[0])].map(one => one.textContent)",
            selector));
  }

  /** As {@link #run}, and the script finds the values in {@code arguments}. */
  public <T> T read(Class<T> type, String script, Object... arguments) {
    return new ObjectMapper().convertValue(execute(script, arguments), type);
  }

  private Object execute(String script, Object... arguments) {
    return driver.executeScript("return " + Tab.onceSettled(script), arguments);
  }

  /** Moves the mouse to so many pixels below the middle of a mark. */
  public void pointAt(Drawing.Mark mark, int below) {
    pointAt((int) Math.round(mark.x()), (int) Math.round(mark.y()) + below);
  }

  public void print() {
    driver.executeCdpCommand("Page.printToPDF", Map.of("pageRanges", "1"));
  }

  /** Nothing on the console, and no request but for the page itself. */
  public void expectSilence() {
    assertThat(log(LogType.BROWSER)).as("the console").isEmpty();
    Pattern request = Pattern.compile("\"request\":\\{.*?\"url\":\"([^\"]*)\"");
    assertThat(
            log(LogType.PERFORMANCE).stream()
                .flatMap(event -> request.matcher(event).results())
                .map(url -> url.group(1))
                .filter(url -> !url.startsWith("data:")))
        .as("requests")
        .containsExactly(address);
  }

  /** Reading a log empties it. */
  private List<String> log(String type) {
    return driver.manage().logs().get(type).getAll().stream().map(LogEntry::getMessage).toList();
  }

  private static File onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on the PATH; run scripts/test"));
  }
}

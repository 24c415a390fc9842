package org.clgauge.testing;

import java.nio.file.Path;

/**
 * What a test can do alike in Chromium and in Firefox. Keys and the pointer are the browser's own.
 */
public interface Tab {
  /**
   * A page draws a chart some time after it comes into view, and that may move what follows it. So
   * each script first waits until the page's observer has been called and nothing moves any more. A
   * script that scrolls and then looks must call {@code await settled()} in between.
   */
  static String onceSettled(String script) {
    return """
        (async () => {
          const settled = async () => {
            const layout = () => [scrollY, document.documentElement.scrollHeight].join();
            for (let before; before !== layout();) {
              before = layout();
              await new Promise(done => new IntersectionObserver((_, observer) => {
                observer.disconnect();
                setTimeout(done);
              }).observe(document.body));
            }
          };
          await settled();
          %s
        })()"""
        .formatted(script);
  }

  void show(Path page, int width) throws Exception;

  /** What the body of an async function returns, once the page has settled. */
  <T> T run(Class<T> type, String script) throws Exception;

  void pointAt(int x, int y) throws Exception;

  /** Presses and releases one of Selenium's {@code Keys}. */
  void press(CharSequence key) throws Exception;

  /**
   * The tip that pointing at a place shows, or null. A late scroll event hides a tip, so the
   * pointer moves again as a hand would.
   */
  default String tipAt(int x, int y) throws Exception {
    run(Object.class, "document.querySelector('.tip').hidden = true");
    String tip = null;
    for (int move = 0; tip == null && move < 20; move++) {
      pointAt(x, y + move % 2);
      tip = run(String.class, "return document.querySelector('.tip:not([hidden])')?.textContent");
    }
    return tip;
  }
}

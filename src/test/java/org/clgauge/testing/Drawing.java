package org.clgauge.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A chart as the browser drew it, in pixels, so that tests read it off its axes as people do. */
public record Drawing(List<Mark> marks) {
  private static final String READ =
      """
      const figure = [...document.querySelectorAll('figure')].find(one => arguments[0].every(words =>
        (one.closest('section').firstElementChild.textContent + one.firstChild.textContent).includes(words)));
      figure.scrollIntoView();
      await settled();
      const style = getComputedStyle(document.body);
      const inkOf = colour => [...Object.keys(SHAPES), 'band', 'panel', 'text']
        .find(ink => style.getPropertyValue('--' + ink) === colour) ?? '';
      const mark = shape => {
        const { left, right, top, bottom } = shape.getBoundingClientRect();
        const [fill, line] = ['fill', 'stroke'].map(name => inkOf(shape.getAttribute(name)));
        return { text: shape.textContent, fill, line, left, right, top, bottom };
      };
      return { marks: [...figure.querySelectorAll('.plot svg :is(path, text, circle, rect)')].map(mark) };
      """;

  /** Its colours are the names of inks, or empty. */
  public record Mark(
      String text, String fill, String line, double left, double right, double top, double bottom) {
    public double x() {
      return (left + right) / 2;
    }

    public double y() {
      return (top + bottom) / 2;
    }
  }

  /** Scrolls to the first chart whose heading and caption hold the words, and waits for it. */
  public static Drawing of(Browser browser, String... words) {
    Drawing drawing = browser.read(Drawing.class, READ, List.of(words));
    assertThat(drawing.marks).as("the shapes of the chart").hasSizeGreaterThan(1);
    return drawing;
  }

  public List<String> texts() {
    return marks.stream().map(Mark::text).filter(text -> !text.isEmpty()).toList();
  }

  /** The first with this text; ticks come before values. */
  public Mark label(String text) {
    assertThat(texts()).contains(text);
    return marks.stream().filter(mark -> mark.text.equals(text)).findFirst().orElseThrow();
  }

  public List<Mark> filled(String ink) {
    return marks.stream().filter(mark -> mark.text.isEmpty() && mark.fill.equals(ink)).toList();
  }

  public List<Mark> lines(String ink) {
    return marks.stream().filter(mark -> mark.fill.isEmpty() && mark.line.equals(ink)).toList();
  }

  /** The small rings that stand for forks. */
  public List<Mark> rings() {
    return filled("panel").stream().filter(mark -> !mark.line.isEmpty()).toList();
  }

  /** Asserts that the marks, by one of their edges, stand over these ticks of the lower axis. */
  public void expectAcross(List<Mark> some, ToDoubleFunction<Mark> edge, String... ticks) {
    expectAt(some.stream().mapToDouble(edge), Stream.of(ticks).mapToDouble(at -> label(at).x()));
  }

  public void expectUp(List<Mark> some, ToDoubleFunction<Mark> edge, String... ticks) {
    expectAt(some.stream().mapToDouble(edge), Stream.of(ticks).mapToDouble(at -> label(at).y()));
  }

  private static void expectAt(DoubleStream found, DoubleStream wanted) {
    assertThat(found.toArray()).containsExactly(wanted.toArray(), within(2.5));
  }
}

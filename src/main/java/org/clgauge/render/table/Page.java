package org.clgauge.render.table;

/** Output for people, written once for text and Markdown. It escapes all that it is given. */
public sealed interface Page permits TextPage, MarkdownPage {
  static Page of(Format format, PrintWriter out) {
    return switch (format) {
      case TEXT -> new TextPage(out);
      case MARKDOWN -> new MarkdownPage(out);
      case CSV, JSON -> throw new IllegalArgumentException(format + " is written by Fields");
    };
  }

  void title(String text);

  void heading(String text);

  void paragraph(String text);

  /** An entry of a list. Lines after its first are kept as they are, as a build log needs. */
  void item(String text);

  void table(Table table);
}

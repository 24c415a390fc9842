package org.clgauge.render.table;

/** Numbered remarks below tables. A text that many rows share stands once. */
public final class Footnotes {
  private final Map<String, Note> notes = new LinkedHashMap<>();

  /** The number of the text. Its subjects, such as metrics, are gathered and named after it. */
  public int add(String text, String... subjects) {
    Note note = notes.computeIfAbsent(text, unseen -> new Note(notes.size() + 1, new LinkedHashSet<>()));
    Collections.addAll(note.subjects(), subjects);
    return note.number();
  }

  public void write(Page page) {
    notes.forEach(
        (text, note) -> {
          String about = note.subjects().isEmpty() ? "" : " in " + String.join(", ", note.subjects());
          page.item("(" + note.number() + about + ") " + text);
        });
  }

  private record Note(int number, Set<String> subjects) {}
}

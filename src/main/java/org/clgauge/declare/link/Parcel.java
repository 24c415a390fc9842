package org.clgauge.declare.link;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Carries a job that is more than a few words to a child, as a file in the scratch folder. */
public final class Parcel {
  private static final String GIVEN = "parcel";

  private Parcel() {}

  /** Returns what the child's request must be given. */
  public static Map<String, String> pack(Serializable job, Path emptyFolder) {
    Path file = emptyFolder.resolve(GIVEN);
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(job);
      return Map.of(GIVEN, file.toString());
    } catch (IOException unwritable) {
      throw new UncheckedIOException(unwritable);
    }
  }

  public static <T extends Serializable> T unpack(Request request, Class<T> type) {
    try (ObjectInputStream in =
        new ObjectInputStream(new BufferedInputStream(new FileInputStream(request.given(GIVEN))))) {
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException unreadable) {
      throw new IllegalStateException(unreadable);
    }
  }
}

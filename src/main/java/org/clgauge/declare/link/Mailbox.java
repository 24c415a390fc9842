package org.clgauge.declare.link;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * One child's private folder, through which it and the launcher talk. Files outlive a crash, and a
 * driver cannot write into them as it can into standard output.
 */
public record Mailbox(Path folder) {
  /** The system property that tells a child where its folder is. */
  public static final String PROPERTY = "clgauge.mailbox";

  /** This child's mailbox. */
  public static Mailbox own() {
    String folder = System.getProperty(PROPERTY);
    if (folder == null) {
      throw new IllegalStateException(
          "clgauge's benchmarks need its launcher, which picks the device and checks the results."
              + " Run 'java -jar benchmarks.jar [REGEX]'; it takes JMH's flags.");
    }
    return new Mailbox(Path.of(folder));
  }

  public void post(Request request) {
    try (OutputStream out = Files.newOutputStream(folder.resolve("request"))) {
      request.toProperties().store(out, null);
    } catch (IOException unwritable) {
      throw new UncheckedIOException(unwritable);
    }
  }

  public Request request() {
    try (InputStream in = Files.newInputStream(folder.resolve("request"))) {
      Properties properties = new Properties();
      properties.load(in);
      return Request.of(properties);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  public void send(Message message) {
    try (ObjectOutputStream out =
        new ObjectOutputStream(
            new BufferedOutputStream(new FileOutputStream(messageFile(), true)))) {
      out.writeObject(message);
    } catch (IOException unwritable) {
      throw new UncheckedIOException(unwritable);
    }
  }

  /** Grows with every message. */
  public long messageBytes() {
    return messageFile().length();
  }

  /** Every message that arrived whole. */
  public List<Message> messages() {
    List<Message> messages = new ArrayList<>();
    try (InputStream in = new BufferedInputStream(new FileInputStream(messageFile()))) {
      while (in.available() > 0) {
        messages.add((Message) new ObjectInputStream(in).readObject());
      }
      return messages;
    } catch (IOException | ClassNotFoundException childDiedFirst) {
      return messages;
    }
  }

  private File messageFile() {
    return folder.resolve("messages").toFile();
  }
}

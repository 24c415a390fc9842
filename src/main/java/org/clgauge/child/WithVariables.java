package org.clgauge.child;

import java.io.IOException;
import org.clgauge.declare.link.Mailbox;
import org.clgauge.measure.Orphan;

/**
 * Runs the command in its arguments with the request's variables set. JMH has no option for a
 * fork's environment, and Windows has no {@code env}.
 */
public final class WithVariables {
  private WithVariables() {}

  public static void main(String[] command) throws IOException, InterruptedException {
    Orphan.haltWithParent();
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.environment().putAll(Mailbox.own().request().variables());
    System.exit(builder.start().waitFor());
  }
}

package org.clgauge.measure;

/** Ends a child whose launcher was killed, even if the driver has it stuck. */
public final class Orphan {
  private Orphan() {}

  public static void haltWithParent() {
    ProcessHandle.current()
        .parent()
        .ifPresent(
            parent -> {
              var unused = parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1));
            });
  }
}

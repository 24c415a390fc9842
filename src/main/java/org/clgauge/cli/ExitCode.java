package org.clgauge.cli;

/** The exit codes that scripts depend on. The JVM itself gives 130 and 143 after a signal. */
final class ExitCode {
  static final int DONE = 0;
  static final int BAD_NEWS = 1;
  static final int BAD_INPUT = 2;
  static final int NO_DEVICE = 3;

  private ExitCode() {}
}

package org.clgauge.bench.stream;

import java.util.Locale;

/** The ways through memory. Each has a kernel of its name in StreamKernel.cl. */
public enum Access {
  READ(1, false),
  WRITE(0, true),
  COPY(1, true),
  TRIAD(2, true),
  LOCAL(1, false),
  IMAGE(1, false);

  /** How many arrays it reads. */
  final int inputs;

  /** Whether it writes an array. If not, it adds up what it reads. */
  final boolean writes;

  Access(int inputs, boolean writes) {
    this.inputs = inputs;
    this.writes = writes;
  }

  String kernelName() {
    return name().toLowerCase(Locale.ROOT) + "Stream";
  }
}

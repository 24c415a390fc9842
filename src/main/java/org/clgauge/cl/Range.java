package org.clgauge.cl;

import org.jspecify.annotations.Nullable;

/** The work-items of a launch. The arrays are made once, outside the timed part. */
public final class Range {
  public static final Range ONE_ITEM = of(1, 1);

  final long[] global;
  final long @Nullable [] local;

  /** With no local size, the driver chooses one. */
  public Range(long[] global, long @Nullable [] local) {
    this.global = global.clone();
    this.local = local == null ? null : local.clone();
  }

  public static Range of(long items, long groupSize) {
    return new Range(new long[] {items}, new long[] {groupSize});
  }
}

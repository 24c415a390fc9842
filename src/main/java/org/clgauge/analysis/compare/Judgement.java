package org.clgauge.analysis.compare;

import org.jspecify.annotations.Nullable;

/**
 * A verdict with its grounds.
 *
 * @param reason null where the numbers say it all
 */
public record Judgement(Verdict verdict, @Nullable String reason, Evidence evidence) {
  /** The final verdict, given the largest p that counts among all rows of the comparison. */
  Judgement atThreshold(double threshold) {
    Yardstick yardstick = evidence.yardstick();
    if (yardstick != null && evidence.p() <= threshold) {
      boolean harmful = yardstick.harm(yardstick.scale(evidence.effect())) > 0;
      return new Judgement(harmful ? Verdict.WORSE : Verdict.BETTER, null, evidence);
    }
    return this;
  }
}

package org.clgauge.analysis.findings.kernels;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.Optional;
import org.clgauge.analysis.findings.basis.Figure;
import org.clgauge.analysis.findings.basis.Finding;
import org.clgauge.analysis.findings.basis.Observation;
import org.clgauge.analysis.findings.basis.Observations;

/** Whether waiting for a kernel burns a core of the host, and which wait does not. */
public final class BusyWaiting {
  private static final String CODE = "waiting";
  private static final double BUSY = 0.5;
  private static final double IDLE = 0.25;
  private static final Map<String, String> CALLS =
      Map.of(
          "finish", "clFinish",
          "event", "clWaitForEvents",
          "blockingRead", "a blocking read",
          "callback", "an event's callback");

  private BusyWaiting() {}

  public static Optional<Finding> in(Observations run) {
    Observations waits = run.of("HostWait.idle");
    Observations burning = waits.where(one -> cpu(one).low() >= BUSY);
    Observations idle = waits.where(one -> cpu(one).high() <= IDLE);
    if (burning.all().isEmpty()) {
      return idle.all().isEmpty()
          ? Optional.empty()
          : Optional.of(
              Finding.of(CODE, "Waiting for a kernel need not burn a core")
                  .and(
                      "With {calls}, the wait takes at most {idleCpu} of one.",
                      calls(idle),
                      cpu(idle.most(BusyWaiting::cpu))));
    }
    Observation worst = burning.most(BusyWaiting::cpu);
    Observation best = idle.least(BusyWaiting::cpu);
    Figure usual = burning.least(one -> one.time("wakeUp")).time("wakeUp");
    return Optional.of(
        Finding.of(CODE, "Waiting for a kernel burns a core")
            .and("With {calls}, the wait takes up to {cpu} of one.", calls(burning), cpu(worst))
            .and("With {call} it takes {idleCpu}.", call(best), cpu(best))
            .andIf(
                best.time("wakeUp").exceeds(usual, 1.5),
                "That wakes the host {delay} later, so it suits long kernels.",
                best.time("wakeUp").minus(usual))
            .andIf(
                burning.all().size() > 1 && burning.equals(waits),
                "None of the waits that were measured avoids it."));
  }

  /** Without the core that runs the kernel, where the device is the host's processor. */
  private static Figure cpu(Observation one) {
    Figure cpu = one.figure("cpu").minus(Figure.exactly(one.hasNote("cpu") ? 1 : 0, ""));
    return new Figure(Math.max(0, cpu.value()), cpu.low(), cpu.high(), Figure.SHARE, cpu.cases());
  }

  private static String calls(Observations waits) {
    return waits.all().stream()
        .map(BusyWaiting::call)
        .collect(joining(", "))
        .replaceFirst(", ([^,]*)$", " or $1");
  }

  private static String call(Observation one) {
    return CALLS.getOrDefault(one.param("wait"), one.param("wait"));
  }
}

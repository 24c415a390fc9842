package org.clgauge.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.clgauge.analysis.findings.basis.Finding;
import org.clgauge.analysis.findings.basis.Observations;
import org.clgauge.analysis.findings.kernels.BinarySaving;
import org.clgauge.analysis.findings.kernels.BusyWaiting;
import org.clgauge.analysis.findings.kernels.Concurrency;
import org.clgauge.analysis.findings.kernels.LaunchCost;
import org.clgauge.analysis.findings.kernels.OutOfOrderQueue;
import org.clgauge.analysis.findings.memory.Caches;
import org.clgauge.analysis.findings.memory.LargestBuffer;
import org.clgauge.analysis.findings.memory.LazyAllocation;
import org.clgauge.analysis.findings.memory.PinnedMemory;
import org.clgauge.analysis.findings.memory.SharedFrames;
import org.clgauge.analysis.findings.memory.TransferOverlap;
import org.clgauge.model.Run;

/** What a run shows, as far as its cases support it. */
public final class Findings {
  /** The code of the one kind that is a warning. */
  public static final String CLIFF = "cliff";

  private Findings() {}

  public static List<Finding> of(Run run) {
    Observations cases = Observations.of(run);
    Stream<Finding> answers =
        Stream.of(
                LaunchCost.in(cases),
                LazyAllocation.in(cases),
                LargestBuffer.in(cases),
                Concurrency.in(cases, run.environment()),
                OutOfOrderQueue.in(cases),
                SharedFrames.in(cases),
                PinnedMemory.in(cases),
                TransferOverlap.in(cases),
                BusyWaiting.in(cases),
                Caches.in(cases),
                BinarySaving.in(cases))
            .flatMap(Optional::stream);
    return Stream.concat(Cliffs.in(cases, run.benchmarks()).stream(), answers)
        .filter(finding -> finding.title().isKnown())
        .toList();
  }
}

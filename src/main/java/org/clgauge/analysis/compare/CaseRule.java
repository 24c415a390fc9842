package org.clgauge.analysis.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.clgauge.analysis.summary.Doubts;
import org.clgauge.model.CaseResult;
import org.clgauge.model.Measurement;
import org.clgauge.model.Run;
import org.clgauge.model.Status;
import org.clgauge.model.Warning;
import org.clgauge.model.catalogue.MetricInfo;
import org.clgauge.model.catalogue.MetricInfo.Source;
import org.jspecify.annotations.Nullable;

/** Turns a pair of cases into rows: by their statuses, or else one for each judged metric. */
record CaseRule(Run baseRun, Run nextRun, Criteria criteria) {
  List<Change> rows(CasePair pair) {
    CaseResult base = pair.base();
    CaseResult next = pair.next();
    List<String> metrics = judgedMetrics(pair);
    if (base != null && base.isOk() && next != null && next.isOk()) {
      return metrics.stream()
          .map(name -> new Change(pair, name, byValues(pair, name), warnings(pair, name)))
          .toList();
    }
    String metric = metrics.isEmpty() ? CaseResult.SCORE : metrics.get(0);
    Evidence evidence = Evidence.apart(measured(base, metric), measured(next, metric));
    return List.of(
        new Change(pair, metric, new Judgement(byStatus(pair), why(pair), evidence), List.of()));
  }

  /** A plain file beside a run folder is read by the folder's catalogue. */
  private List<String> judgedMetrics(CasePair pair) {
    List<Run> knowing =
        Stream.of(baseRun, nextRun)
            .filter(run -> run.benchmarks().containsKey(pair.key().benchmark()))
            .toList();
    List<Run> judges = knowing.isEmpty() ? List.of(baseRun) : knowing;
    return Stream.of(pair.base(), pair.next())
        .filter(Objects::nonNull)
        .flatMap(result -> result.metrics().keySet().stream())
        .distinct()
        .filter(name -> judges.stream().anyMatch(run -> criteria.judges(run, pair.key(), name)))
        .toList();
  }

  private static Verdict byStatus(CasePair pair) {
    boolean inBase = CasePair.ran(pair.base());
    if (inBase != CasePair.ran(pair.next())) {
      return inBase ? Verdict.REMOVED : Verdict.ADDED;
    }
    if (pair.baseStatus() == Status.OK) {
      return Verdict.BROKEN;
    }
    return pair.nextStatus() == Status.OK ? Verdict.FIXED : Verdict.UNMEASURED;
  }

  private static @Nullable String why(CasePair pair) {
    if (pair.ambiguous()) {
      return "a shortened name or missing thread count fits several cases; compare JSON files";
    }
    CaseResult next = pair.next();
    if (next != null && !next.isOk()) {
      return "new is " + next.status() + ": " + next.reason();
    }
    CaseResult base = pair.base();
    return base == null || base.isOk() ? null : "base was " + base.status() + ": " + base.reason();
  }

  private Judgement byValues(CasePair pair, String metric) {
    CaseResult base = requireNonNull(pair.base());
    CaseResult next = requireNonNull(pair.next());
    Measurement from = measured(base, metric);
    Measurement to = measured(next, metric);
    Evidence apart = Evidence.apart(from, to);
    if (from == null) {
      return new Judgement(Verdict.ADDED, "the base ran this case without this metric", apart);
    }
    if (to == null) {
      return new Judgement(Verdict.REMOVED, "the case ran, but this metric is missing", apart);
    }
    Optional<Measurement> converted = to.in(from.unit());
    if (converted.isEmpty()) {
      String reason = "the new unit " + to.unit() + " cannot be converted to " + from.unit();
      return new Judgement(Verdict.UNTESTED, reason, apart);
    }
    Optional<MetricInfo> meaning =
        nextRun.meaningOf(pair.key(), metric).or(() -> baseRun.meaningOf(pair.key(), metric));
    double tick =
        meaning.filter(info -> info.source() == Source.DEVICE).isEmpty()
            ? 0
            : Math.max(
                Doubts.timerTick(baseRun, from.unit()), Doubts.timerTick(nextRun, from.unit()));
    boolean bothCapped =
        base.remarks().atLeast().contains(metric) && next.remarks().atLeast().contains(metric);
    return new MetricRule(from, converted.get(), Yardstick.of(base, metric, meaning, criteria))
        .judge(tick, bothCapped);
  }

  private List<Warning> warnings(CasePair pair, String metric) {
    List<Warning> ofBase = warnings(baseRun, requireNonNull(pair.base()), metric);
    List<Warning> ofNext = warnings(nextRun, requireNonNull(pair.next()), metric);
    return Stream.concat(ofBase.stream(), ofNext.stream())
        .distinct()
        .map(
            warning -> {
              String side =
                  !ofNext.contains(warning) ? "base" : ofBase.contains(warning) ? "both" : "new";
              return new Warning(warning.code(), side + ": " + warning.message());
            })
        .toList();
  }

  private static List<Warning> warnings(Run run, CaseResult result, String metric) {
    List<Warning> warnings = new ArrayList<>(result.remarks().warnings());
    if (result.metrics().containsKey(metric)) {
      warnings.addAll(Doubts.about(run, result, metric));
    }
    return warnings;
  }

  private static @Nullable Measurement measured(@Nullable CaseResult result, String metric) {
    return result == null ? null : result.metrics().get(metric);
  }
}

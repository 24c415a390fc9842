package org.clgauge.engine.plan;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.clgauge.api.Case.Profile;
import org.clgauge.api.Metric;
import org.clgauge.api.Needs;
import org.clgauge.results.BenchmarkInfo;
import org.openjdk.jmh.runner.BenchmarkListEntry;

/**
 * A benchmark method as its annotations declare it.
 *
 * @param entry JMH's own record of it
 * @param type the class that JMH lists it under, which may have inherited the method
 * @param usesLibrary whether it is written with clgauge's library, and not a plain JMH benchmark
 */
public record BenchmarkSpec(
    BenchmarkListEntry entry,
    Class<?> type,
    Method method,
    BenchmarkInfo info,
    List<ParamSpec> params,
    List<Listed> cases,
    boolean usesLibrary,
    boolean usesDevice) {

  /** One declared case. */
  public record Listed(Profile from, Map<String, String> params) {}

  public String name() {
    return entry.getUsername();
  }

  /** The method's annotation of a type, or else its class's. */
  public <A extends Annotation> Optional<A> declared(Class<A> type) {
    return Optional.ofNullable(method.getAnnotation(type))
        .or(() -> Optional.ofNullable(this.type.getAnnotation(type)));
  }

  /** Whether its headline is bytes or operations a second, for which it keeps the device busy. */
  public boolean measuresRate() {
    return info.metric(info.headline()).filter(metric -> metric.quantity().isRate()).isPresent();
  }

  /** Whether comparisons judge none of its times, not even JMH's score. */
  public boolean judgesOnlyCounts() {
    return Catalogue.metricsOf(type, method).stream()
        .filter(Metric::judged)
        .allMatch(metric -> metric.from() == Metric.Source.EXACT);
  }

  public boolean needsFreshProcess() {
    return declared(Needs.class).filter(Needs::freshProcess).isPresent();
  }

  /** Cases share a process only within their group. That of most benchmarks has an empty name. */
  public String processGroup() {
    return needsFreshProcess() || declared(Needs.class).filter(Needs::ownProcess).isPresent()
        ? name()
        : "";
  }

  public boolean needsScratchCaches() {
    return declared(Needs.class).filter(Needs::scratchCaches).isPresent();
  }

  public List<Map<String, String>> casesIn(Profile profile) {
    return cases.stream()
        .filter(listed -> profile.compareTo(listed.from()) >= 0)
        .map(Listed::params)
        .distinct()
        .toList();
  }

  /** Every combination of the values given for some parameters, laid over one case. */
  static List<Map<String, String>> vary(
      Map<String, String> base,
      List<ParamSpec> params,
      Map<String, ? extends Collection<String>> values) {
    List<Map<String, String>> cases = List.of(base);
    for (ParamSpec param : params) {
      Collection<String> given = values.get(param.name());
      if (given != null) {
        cases =
            cases.stream()
                .flatMap(one -> given.stream().map(value -> with(one, param, value)))
                .distinct()
                .toList();
      }
    }
    return cases;
  }

  private static Map<String, String> with(Map<String, String> base, ParamSpec param, String value) {
    Map<String, String> changed = new TreeMap<>(base);
    changed.put(param.name(), param.canonical(value));
    return changed;
  }
}

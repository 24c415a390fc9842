package org.clgauge.analysis.fleet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.clgauge.analysis.series.Origin;
import org.clgauge.analysis.series.ShortNames;
import org.clgauge.model.Run;
import org.clgauge.model.Warning;

/**
 * One device of a fleet, with its newest run.
 *
 * @param name its machine's label, or else its input, and its place there if it is one of several
 */
public record Member(String name, Run run) {
  public Origin origin() {
    return Origin.of(run);
  }

  /** Each device once, however many runs it has. A run without a label is a machine of its own. */
  static List<Member> of(List<Run> runs, Consumer<Warning> warn) {
    Map<Object, Run> newest = new LinkedHashMap<>();
    for (Run run : runs) {
      newest.merge(
          identity(run),
          run,
          (old, next) -> Origin.OLDEST_FIRST.compare(old, next) > 0 ? old : next);
    }
    if (newest.size() < runs.size()) {
      String message =
          "%d of %d runs are left out, since only the newest of a label and device counts; if they are from other machines, give each its own --label"
              .formatted(runs.size() - newest.size(), runs.size());
      warn.accept(new Warning("older-runs", message));
    }
    List<Run> kept = List.copyOf(newest.values());
    ShortNames paths = ShortNames.among(kept);
    Function<Run, String> machine = run -> Objects.requireNonNullElse(run.label(), paths.of(run));
    Function<Run, String> inSlot = run -> machine.apply(run) + " " + Origin.of(run).slotName();
    Map<String, Long> machines = counts(kept, machine);
    Map<String, Long> slots = counts(kept, inSlot);
    List<Member> members = new ArrayList<>();
    for (Run run : kept) {
      if (machines.getOrDefault(machine.apply(run), 0L) == 1) {
        members.add(new Member(machine.apply(run), run));
      } else {
        boolean unique = slots.getOrDefault(inSlot.apply(run), 0L) == 1;
        members.add(new Member(unique ? inSlot.apply(run) : paths.of(run), run));
      }
    }
    return members;
  }

  /** Machines that share a label may have the same slots, so a card's UUID counts as well. */
  private static Object identity(Run run) {
    Origin origin = Origin.of(run);
    String machine = Objects.requireNonNullElse(run.label(), run.input());
    return Arrays.asList(machine, origin.model(), origin.slot(), origin.uuid());
  }

  private static Map<String, Long> counts(List<Run> runs, Function<Run, String> name) {
    return runs.stream().collect(Collectors.groupingBy(name, Collectors.counting()));
  }
}

package org.clgauge.render;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.clgauge.model.CaseKey;

/** The shortest titles that tell some cases apart: package, mode and threads only where needed. */
public final class CaseTitles {
  private final Map<String, Set<String>> fullNames = new HashMap<>();
  private final Set<String> modes = new HashSet<>();
  private final Set<Integer> threads = new HashSet<>();

  public CaseTitles(Collection<CaseKey> keys) {
    for (CaseKey key : keys) {
      fullNames.computeIfAbsent(key.shortName(), name -> new HashSet<>()).add(key.benchmark());
      modes.add(key.mode());
      threads.add(key.threads());
    }
  }

  public String of(CaseKey key) {
    boolean namesakes = fullNames.getOrDefault(key.shortName(), Set.of()).size() > 1;
    StringJoiner title = new StringJoiner(" ").add(namesakes ? key.benchmark() : key.shortName());
    if (modes.size() > 1) {
      title.add("(" + key.mode() + ")");
    }
    if (threads.size() > 1 && key.threads() > 0) {
      title.add("(" + Scaled.count(key.threads(), "thread") + ")");
    }
    return (key.params().isEmpty() ? title : title.add(key.paramText())).toString();
  }
}

package org.clgauge.program;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import org.clgauge.program.records.Activity;
import org.clgauge.program.records.RecordedProcess;
import org.clgauge.program.records.Site;
import org.clgauge.program.records.Timeline;
import org.jspecify.annotations.Nullable;

/** What the order of one process's calls shows. It takes the timeline's calls one by one. */
final class Sequences {
  /** Loading the input or checking the output is no part of the program's frames. */
  private static final int ONE_OFF_PAUSES = 3;

  /** The launches of a site that the host waited for alone, only to launch the next. */
  static final class LoneLaunches {
    long count;
    double launchNanos;
    double untilWaitEndedNanos;
  }

  /** Memory objects of one power of two in size. */
  record SizeClass(boolean imported, long bits) {
    static SizeClass of(Site site) {
      return new SizeClass(site.is(Site.Flag.IMPORTED), site.subject());
    }
  }

  /** How often memory of a size class was created in place of some that had been released. */
  static final class Recreation {
    /**
     * The time of these calls on the threads that enqueue. A driver's own thread delays nothing.
     */
    double nanos;

    long released;
    long creations;
    long recreations;

    /** The recreations that had a command between them, so that each was in another frame. */
    long rounds;

    long commandsAtLastRound = -1;
  }

  /** The references that the process holds to objects of a kind. */
  static final class Growth {
    long references;
    long most;

    /** How many times, with a command between them, there were more than ever before. */
    long rounds;

    long commandsAtLastRound = -1;
  }

  /** A thread's calls since its last wait but one. */
  private static final class Stretch {
    boolean enqueues;
    int commands;
    Timeline.@Nullable Call launch;
    long waitEndedAt;
  }

  final IdentityHashMap<Site, LoneLaunches> loneLaunches = new IdentityHashMap<>();
  final Map<SizeClass, Recreation> recreations = new HashMap<>();
  final Map<ObjectKind, Growth> growth = new EnumMap<>(ObjectKind.class);
  long commands;

  private final RecordedProcess process;
  private final IdentityHashMap<Site, Optional<ObjectKind.Change>> changes =
      new IdentityHashMap<>();
  private final List<Stretch> threads = new ArrayList<>();
  private final PriorityQueue<Long> longestPauses = new PriorityQueue<>();
  private long pauseNanos;
  private long lastCallEndedAt;

  Sequences(RecordedProcess process) {
    this.process = process;
  }

  void add(Timeline.Call call) {
    Site site = call.site();
    if (Totals.isCommand(site)) {
      commands++;
    }
    notePause(call);
    noteWaits(call);
    if (site.activity() == Activity.CREATE_MEMORY || site.is(Site.Flag.LAST_REFERENCE)) {
      noteMemory(call);
    }
    changes.computeIfAbsent(site, ObjectKind::changedBy).ifPresent(this::noteReference);
  }

  /**
   * What the figures must be multiplied by to hold for the calls after the timeline stopped too.
   */
  double scale() {
    long all = process.sites().stream().filter(Totals::isCommand).mapToLong(Site::count).sum();
    return commands == 0 ? 1 : Math.max(1, (double) all / commands);
  }

  /**
   * The program's time outside OpenCL, from the first command to the last wait, but for the longest
   * pauses.
   */
  double recurringOwnNanos() {
    long recurring = pauseNanos - longestPauses.stream().mapToLong(pause -> pause).sum();
    return Math.max(0, scale() * recurring - process.recorderNanos());
  }

  private void notePause(Timeline.Call call) {
    long pause = call.start() - lastCallEndedAt;
    if (pause > 0
        && lastCallEndedAt > process.firstCommandAt()
        && call.start() < process.lastWorkAt()) {
      pauseNanos += pause;
      if (longestPauses.size() < ONE_OFF_PAUSES || pause > longestPauses.element()) {
        longestPauses.add(pause);
      }
      if (longestPauses.size() > ONE_OFF_PAUSES) {
        longestPauses.remove();
      }
    }
    lastCallEndedAt = Math.max(lastCallEndedAt, call.start() + call.nanos());
  }

  private void noteWaits(Timeline.Call call) {
    while (threads.size() <= call.thread()) {
      threads.add(new Stretch());
    }
    Stretch stretch = threads.get(call.thread());
    Site site = call.site();
    if (site.activity() == Activity.WAIT) {
      stretch.waitEndedAt = call.start() + call.nanos();
    } else if (Totals.isCommand(site)) {
      stretch.enqueues = true;
      Timeline.Call launch = stretch.launch;
      if (stretch.waitEndedAt > 0) {
        // A wait before a read is needed, and a wait before the next launch is not.
        if (launch != null && stretch.commands == 1 && Totals.isLaunch(site)) {
          LoneLaunches lone =
              loneLaunches.computeIfAbsent(launch.site(), first -> new LoneLaunches());
          lone.count++;
          lone.launchNanos += launch.nanos();
          lone.untilWaitEndedNanos += stretch.waitEndedAt - launch.start();
        }
        stretch.commands = 0;
        stretch.waitEndedAt = 0;
      }
      stretch.commands = site.is(Site.Flag.BLOCKING) ? 0 : stretch.commands + 1;
      stretch.launch = Totals.isLaunch(site) ? call : null;
    }
  }

  private void noteMemory(Timeline.Call call) {
    Site site = call.site();
    if (!site.succeeded() || site.function().equals("clCreateSubBuffer")) {
      return;
    }
    Recreation memory = recreations.computeIfAbsent(SizeClass.of(site), size -> new Recreation());
    if (site.activity() == Activity.CREATE_MEMORY || threads.get(call.thread()).enqueues) {
      memory.nanos += call.nanos();
    }
    if (site.is(Site.Flag.LAST_REFERENCE)) {
      memory.released++;
      return;
    }
    memory.creations++;
    if (memory.released > 0) {
      memory.released--;
      memory.recreations++;
      memory.rounds += memory.commandsAtLastRound == commands ? 0 : 1;
      memory.commandsAtLastRound = commands;
    }
  }

  private void noteReference(ObjectKind.Change change) {
    Growth objects = growth.computeIfAbsent(change.kind(), kind -> new Growth());
    objects.references += change.references();
    if (objects.references > objects.most) {
      objects.most = objects.references;
      objects.rounds += objects.commandsAtLastRound == commands ? 0 : 1;
      objects.commandsAtLastRound = commands;
    }
  }
}

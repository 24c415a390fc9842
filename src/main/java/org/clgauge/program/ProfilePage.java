package org.clgauge.program;

import static org.clgauge.program.ProfileTables.time;
import static org.clgauge.program.ProgramCases.value;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.clgauge.document.Card;
import org.clgauge.document.Document;
import org.clgauge.document.Format;
import org.clgauge.document.Meter;
import org.clgauge.document.Phrases;
import org.clgauge.document.Table;
import org.clgauge.document.Tone;
import org.clgauge.document.chart.Axis;
import org.clgauge.document.chart.Colour;
import org.clgauge.document.chart.Estimate;
import org.clgauge.document.chart.Key;
import org.clgauge.document.chart.Rows;
import org.clgauge.results.CaseResult;
import org.clgauge.results.ProgramProfile;
import org.clgauge.results.Run;
import org.clgauge.results.Scaled;
import org.clgauge.results.store.RunWriter;

/**
 * A profile for people: the findings, where the time went, and the kernels, calls and transfers.
 */
public final class ProfilePage {
  private static final int MOST_LINES = 48;
  private static final double LEAST_SHARE_ON_SCREEN = 0.0005;

  private final Run run;
  private final ProgramProfile profile;
  private final Optional<CaseResult> total;
  private final ProfileTables tables;

  /** How many kernels, rows of the other tables, and explanations of findings are shown. */
  private record Room(int kernels, int rows, int explained) {
    static final Room FOR_ALL = new Room(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);

    /** The first that fits is taken. */
    static final List<Room> ON_SCREEN =
        List.of(
            new Room(10, 8, 9),
            new Room(10, 5, 9),
            new Room(8, 3, 9),
            new Room(8, 2, 3),
            new Room(8, 2, 1),
            new Room(4, 2, 1),
            new Room(2, 1, 1));
  }

  /** The run must have a profile. */
  public ProfilePage(Run run) {
    this.run = run;
    profile = Objects.requireNonNull(run.program());
    total = ProgramCases.of(run, ProgramProfile.TOTAL).stream().findFirst();
    tables = new ProfileTables(run, profile);
  }

  public String title() {
    return profile.program()
        + (run.environment() == null ? "" : " on " + run.environment().device().name());
  }

  /** The same on one screen. The run must be named by its folder, since the screen points there. */
  public Document screen() {
    for (int tried = 0; ; tried++) {
      Document screen = new Document().title(title());
      add(screen, Room.ON_SCREEN.get(tried));
      if (!ProgramCases.of(run, ProgramProfile.CALL).isEmpty()) {
        screen
            .heading("Next")
            .items(adviceToTune())
            .item("Open every table: " + Path.of(run.input(), RunWriter.REPORT))
            .item(
                "Open the timeline at ui.perfetto.dev: "
                    + Path.of(run.input(), ProgramProfile.TRACE));
      }
      if (screen.render(Format.TEXT).lines().count() <= MOST_LINES
          || tried == Room.ON_SCREEN.size() - 1) {
        return screen;
      }
    }
  }

  private List<String> adviceToTune() {
    List<CaseResult> kernels = ProgramCases.of(run, ProgramProfile.KERNEL);
    if (kernels.isEmpty() || !profile.replacements().isEmpty()) {
      return List.of();
    }
    return List.of(
        "To tune the longest kernel, %s, save it with the command 'capture'."
            .formatted(ProfileTables.name(kernels.get(0))));
  }

  public void addTo(Document page) {
    add(page, Room.FOR_ALL);
  }

  private void add(Document page, Room room) {
    boolean whole = room.equals(Room.FOR_ALL);
    page.cards(problems());
    if (ProgramCases.of(run, ProgramProfile.CALL).isEmpty()) {
      return;
    }
    page.onPage(top -> top.meters(meters())).inText(top -> top.paragraph(overview()));
    profile.replacements().stream()
        .filter(one -> one.replaced() > 0)
        .forEach(one -> page.paragraph(one.sentence() + "."));
    page.heading("Findings").cards(findings(room.explained));
    if (profile.findings().isEmpty()) {
      page.paragraph("None of the habits that clgauge looks for was found.");
    }
    addPhases(page.heading("Where the wall time went"), whole);
    tables.addKernels(page, room.kernels, whole);
    tables.addCalls(page, room.rows);
    tables.addTransfers(page, room.rows, whole);
    if (whole) {
      page.paragraph(
          "%s ui.perfetto.dev opens the timeline, %s, which is in the run's folder."
              .formatted(
                  ProgramCases.forksOf(run) > 1
                      ? "Times and counts are means over %d executions, and ± is the 95 %% confidence interval. Findings, transfers and the timeline are those of the last execution."
                          .formatted(ProgramCases.forksOf(run))
                      : "The program ran once. Add -f 5 to get confidence intervals.",
                  ProgramProfile.TRACE));
    }
  }

  private List<Card> problems() {
    List<Card> cards = new ArrayList<>();
    run.cases().stream()
        .filter(one -> !one.isOk())
        .forEach(
            failure ->
                cards.add(
                    Card.of(
                        Tone.BAD,
                        Phrases.sentence(String.valueOf(failure.reason())),
                        profile.lastCalls().isEmpty()
                            ? "It had made no OpenCL call."
                            : "Its last calls: %s. Kernels in flight: %s."
                                .formatted(
                                    String.join("; ", profile.lastCalls()),
                                    profile.inFlight().isEmpty()
                                        ? "none"
                                        : String.join("; ", profile.inFlight())))));
    if (!run.complete()) {
      cards.add(Card.of(Tone.WARNING, "The run was stopped before its last execution.", ""));
    }
    run.warnings()
        .forEach(
            warning -> cards.add(Card.of(Tone.WARNING, Phrases.sentence(warning.message()), "")));
    return cards;
  }

  private double microsOf(Phase phase) {
    return total
        .map(one -> value(one, phase.metric))
        .orElse(profile.phaseMicros().getOrDefault(phase.metric, 0.0));
  }

  private double wallMicros() {
    return Arrays.stream(Phase.values()).mapToDouble(this::microsOf).sum();
  }

  private String overview() {
    StringBuilder text = new StringBuilder("It ran for ");
    text.append((time(wallMicros()) + " " + intervalOfTotal(CaseResult.SCORE)).strip());
    text.append(", and allocated at most ").append(Scaled.bytes(profile.peakBytes())).append('.');
    for (ProgramProfile.DeviceUse device : profile.devices()) {
      text.append(
          " %s was busy for %s of the time from the first command to the last, and ran at most %s at once."
              .formatted(
                  profile.devices().size() == 1 ? "The device" : device.name(),
                  Scaled.percent(device.busyShare()),
                  Scaled.count(device.mostKernelsAtOnce(), "kernel")));
    }
    return text.toString();
  }

  private List<Meter> meters() {
    List<Meter> meters = new ArrayList<>();
    meters.add(
        new Meter(
            "Wall time",
            time(wallMicros()),
            Double.NaN,
            intervalOfTotal(CaseResult.SCORE),
            Tone.PLAIN));
    for (ProgramProfile.DeviceUse device : profile.devices()) {
      String which = profile.devices().size() == 1 ? "" : ": " + device.name();
      meters.add(
          new Meter(
              "Device busy" + which,
              Scaled.percent(device.busyShare()),
              device.busyShare(),
              "From the first command to the last",
              Tone.PLAIN));
      meters.add(
          new Meter(
              "Most kernels at once" + which,
              Scaled.count(device.mostKernelsAtOnce()),
              Double.NaN,
              "",
              Tone.PLAIN));
    }
    meters.add(
        new Meter(
            "Peak of allocated memory",
            Scaled.bytes(profile.peakBytes()),
            Double.NaN,
            "",
            Tone.PLAIN));
    return meters;
  }

  private List<Card> findings(int explained) {
    List<Card> cards = new ArrayList<>();
    for (ProgramProfile.Finding finding : profile.findings()) {
      Double stake = finding.stakeMicros();
      cards.add(
          Card.of(
              stake == null ? Tone.WARNING : Tone.PLAIN,
              finding.title() + (stake == null ? "" : ": about " + time(stake) + " at stake"),
              cards.size() < explained ? finding.text() : ""));
    }
    return cards;
  }

  private void addPhases(Document page, boolean whole) {
    double wall = wallMicros();
    List<Phase> phases =
        Arrays.stream(Phase.values())
            .filter(phase -> microsOf(phase) > (whole ? 0 : LEAST_SHARE_ON_SCREEN * wall))
            .sorted(Comparator.comparingDouble(this::microsOf).reversed())
            .toList();
    Function<Phase, String> share = phase -> Scaled.percent(microsOf(phase) / wall);
    page.inText(
        text ->
            text.table(
                new Table<>(phases)
                    .key("phase", phase -> phase.title)
                    .number("time", phase -> time(microsOf(phase)))
                    .number("± 95 %", phase -> intervalOfTotal(phase.metric))
                    .number("share", share)));
    List<Rows.Row> bars = new ArrayList<>();
    for (Phase phase : phases) {
      String label = time(microsOf(phase)) + ", " + share.apply(phase);
      String tip =
          (phase.meaning + "\n" + time(microsOf(phase)) + " " + intervalOfTotal(phase.metric))
              .strip();
      bars.add(
          Rows.Row.of(
              phase.title, List.of(new Rows.Entry(0, Estimate.bare(microsOf(phase), label, tip)))));
    }
    page.charts(
        List.of(
            new Rows(
                "The host's time",
                "A wait counts for the kernels and transfers that ran during it",
                Rows.Style.BARS,
                Axis.fromZero(
                    "", ProgramCases.MICROS, phases.stream().mapToDouble(this::microsOf).toArray()),
                Double.NaN,
                List.of(new Key("", Colour.nth(0))),
                bars)));
  }

  private String intervalOfTotal(String metric) {
    return total.map(one -> tables.interval(one, metric)).orElse("");
  }
}

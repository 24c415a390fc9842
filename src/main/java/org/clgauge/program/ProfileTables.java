package org.clgauge.program;

import static org.clgauge.program.ProgramCases.micros;
import static org.clgauge.program.ProgramCases.value;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.clgauge.document.Document;
import org.clgauge.document.Table;
import org.clgauge.results.CaseResult;
import org.clgauge.results.Measurement;
import org.clgauge.results.ProgramProfile;
import org.clgauge.results.Run;
import org.clgauge.results.Scaled;
import org.clgauge.results.stats.Interval;

/** A profile's tables of kernels, calls and transfers. Each shows at most so many rows. */
final class ProfileTables {
  private final Run run;
  private final ProgramProfile profile;
  private final Map<String, ProgramProfile.Kernel> kernels = new HashMap<>();

  ProfileTables(Run run, ProgramProfile profile) {
    this.run = run;
    this.profile = profile;
    profile.kernels().forEach(kernel -> kernels.put(kernel.name(), kernel));
  }

  void addKernels(Document page, int rows, boolean whole) {
    List<CaseResult> all = ProgramCases.of(run, ProgramProfile.KERNEL);
    if (all.isEmpty()) {
      return;
    }
    page.heading(heading("Kernels", rows, all.size()))
        .table(
            timeTable(all, rows, "kernel", "launches")
                .number("sampling", about(kernel -> samplingError(kernel.error())))
                .text("global / local", about(kernel -> sizes(kernel.sizes(), whole)))
                .number("registers", about(kernel -> Objects.toString(kernel.registers(), "")))
                .number(
                    "spills",
                    about(
                        kernel -> kernel.spillBytes() == null ? "" : kernel.spillBytes() + " B")));
    if (whole && profile.kernels().stream().anyMatch(kernel -> kernel.error() > 0)) {
      explainSampling(page, "launches");
    }
  }

  private static String samplingError(double error) {
    return error > 0 ? Scaled.plusMinus(error) : "";
  }

  private static void explainSampling(Document page, String commands) {
    page.item(
        "Frequent "
            + commands
            + " were timed by a random sample. 'sampling' is the 95 % error of that in one execution, and --every-launch times them all.");
  }

  private static String sizes(List<String> sizes, boolean whole) {
    return whole || sizes.size() < 2 ? String.join(", ", sizes) : sizes.get(0) + ", …";
  }

  private Function<CaseResult, String> about(Function<ProgramProfile.Kernel, String> cell) {
    return row -> Optional.ofNullable(kernels.get(name(row))).map(cell).orElse("");
  }

  void addCalls(Document page, int rows) {
    List<CaseResult> all = ProgramCases.of(run, ProgramProfile.CALL);
    page.heading(heading("Calls", rows, all.size()))
        .table(timeTable(all, rows, "function", "calls"));
  }

  private Table<CaseResult> timeTable(List<CaseResult> all, int rows, String what, String counted) {
    return new Table<>(all.stream().limit(rows).toList())
        .key(what, ProfileTables::name)
        .number(counted, row -> Scaled.count(Math.round(value(row, ProgramCases.COUNT))))
        .number("time", row -> time(value(row, CaseResult.SCORE)))
        .number("± 95 %", row -> micros(row) > 0 ? interval(row, CaseResult.SCORE) : "")
        .number("each", row -> time(value(row, CaseResult.SCORE) / value(row, ProgramCases.COUNT)));
  }

  void addTransfers(Document page, int rows, boolean whole) {
    if (profile.transfers().isEmpty()) {
      return;
    }
    page.heading(heading("Transfers", rows, profile.transfers().size()))
        .table(
            new Table<>(profile.transfers().stream().limit(rows).toList())
                .key("direction", ProgramProfile.Transfer::direction)
                .text("host memory", ProgramProfile.Transfer::memory)
                .number("count", row -> Scaled.count(row.count()))
                .number("bytes", row -> Scaled.bytes(row.bytes()))
                .number("time", row -> row.micros() > 0 ? time(row.micros()) : "")
                .number("sampling", row -> samplingError(row.error()))
                .number("rate", ProfileTables::rate));
    if (whole && profile.transfers().stream().anyMatch(row -> row.error() > 0)) {
      explainSampling(page, "transfers");
    }
  }

  /** A map need not move its bytes, so it has no rate. */
  private static String rate(ProgramProfile.Transfer row) {
    return row.micros() > 0 && !row.direction().endsWith("map")
        ? Scaled.of(row.bytes() / row.micros() / 1e3, "GB/s")
        : "";
  }

  private static String heading(String things, int shown, int all) {
    return shown < all ? "%s: the longest %d of %d".formatted(things, shown, all) : things;
  }

  static String name(CaseResult row) {
    return row.key().params().getOrDefault(ProgramCases.NAME, "");
  }

  String interval(CaseResult row, String metric) {
    Measurement measured = row.metrics().get(metric);
    if (measured == null || measured.forks().size() < 2) {
      return "";
    }
    Interval interval = run.procedure().intervalOf(measured);
    return Scaled.plusMinus((interval.high() - interval.low()) / 2 / measured.score());
  }

  static String time(double micros) {
    return Scaled.of(micros, ProgramCases.MICROS);
  }
}

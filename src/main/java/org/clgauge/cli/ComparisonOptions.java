package org.clgauge.cli;

import java.io.PrintWriter;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.clgauge.analysis.compare.Comparison;
import org.clgauge.analysis.compare.Criteria;
import org.clgauge.analysis.compare.EnvironmentChange;
import org.clgauge.model.BadInputException;
import org.clgauge.model.Run;
import org.clgauge.render.Escape;
import org.clgauge.render.Format;
import org.clgauge.render.compare.ComparisonOutput;
import org.clgauge.render.html.compare.ComparisonReport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options of every command that compares two runs, and the comparison itself. */
public final class ComparisonOptions {
  private static final Pattern MARGIN = Pattern.compile("(\\d{1,6}(?:\\.\\d*)?|\\.\\d+) ?(%)?");

  @Option(
      names = "--margin",
      paramLabel = "CHANGE",
      converter = Margin.class,
      description =
          "The change that counts as the same, as 5%% or 0.05 (default: each metric's own,"
              + " and 2%% for plain JMH files).")
  private @Nullable Double margin;

  @Option(
      names = "--metric",
      paramLabel = "REGEX",
      converter = Regex.class,
      description =
          "Judge the metrics whose names contain a match, in place of the score and the suite's"
              + " own choice.")
  private @Nullable Pattern metrics;

  @Option(
      names = "--strict",
      description =
          "Also exit 1 on 'suspect' and 'removed'. Unchanged suites will then sometimes fail.")
  private boolean strict;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      converter = ReportFile.Checked.class,
      description = "Also write the comparison as one self-contained HTML page.")
  private @Nullable ReportFile page;

  /** Whether the user gave any of these options. */
  public boolean given() {
    return margin != null || metrics != null || strict || page != null;
  }

  /** Compares runs that were measured one after the other, prints that, and gives the exit code. */
  public int compare(Run base, Run next, Format format, CommandLine command) {
    return report(judge(base, next, false), format, command);
  }

  /** The same for runs whose forks alternated, so that the machine's drift cancels. */
  public int compareAlternated(Run base, Run next, Format format, CommandLine command) {
    return report(judge(base, next, true), format, command);
  }

  private Comparison judge(Run base, Run next, boolean driftCancels) {
    if (metrics != null) {
      requireMatch(metrics, base, next);
    }
    return Comparison.of(base, next, new Criteria(margin, metrics, strict, driftCancels));
  }

  private static void requireMatch(Pattern metrics, Run base, Run next) {
    Set<String> names = new TreeSet<>();
    Stream.concat(base.cases().stream(), next.cases().stream())
        .forEach(result -> names.addAll(result.metrics().keySet()));
    if (!names.isEmpty() && names.stream().noneMatch(metrics.asPredicate())) {
      String known = names.stream().limit(30).collect(Collectors.joining(", "));
      throw new BadInputException(
          "--metric '" + metrics + "' matches no metric; there are: " + known);
    }
  }

  private int report(Comparison comparison, Format format, CommandLine command) {
    ComparisonOutput.write(comparison, format, command.getOut());
    if (page != null) {
      page.write(ComparisonReport.of(comparison));
    }
    if (!format.forPeople()) {
      SummaryCommand.warn(comparison.base(), command.getErr());
      SummaryCommand.warn(comparison.next(), command.getErr());
    }
    if (format == Format.CSV) {
      comparison.environmentChanges().forEach(change -> warn(change, command.getErr()));
    }
    if (comparison.hasCommonCases() && comparison.hasBadNews()) {
      return ExitCode.BAD_NEWS;
    }
    String next = comparison.next().input();
    if (!comparison.next().complete()) {
      throw new BadInputException(
          next + " is incomplete, so a regression may be missing from it; run it to the end");
    }
    if (!comparison.hasCommonCases()) {
      throw new BadInputException(
          comparison.base().input()
              + " and "
              + next
              + " have no case"
              + (comparison.criteria().metrics() == null ? "" : " with that metric")
              + " in common; benchmark, mode, threads and parameters must all match");
    }
    return ExitCode.DONE;
  }

  private static void warn(EnvironmentChange change, PrintWriter err) {
    String from = Objects.requireNonNullElse(change.base(), "(none)");
    String to = Objects.requireNonNullElse(change.next(), "(none)");
    err.println(Escape.terminal("warning: " + change.name() + " differs: " + from + " -> " + to));
  }

  /** A bare 5 could mean 5 % or 500 %, so it is refused. */
  static final class Margin implements CommandLine.ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      Matcher margin = MARGIN.matcher(text.strip());
      if (margin.matches()) {
        double number = Double.parseDouble(margin.group(1));
        if (margin.group(2) != null) {
          return number / 100;
        }
        if (number < 1) {
          return number;
        }
      }
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is neither a percentage such as 5% nor a fraction such as 0.05");
    }
  }

  /** Java's own message runs over three lines. */
  static final class Regex implements CommandLine.ITypeConverter<Pattern> {
    @Override
    public Pattern convert(String text) {
      try {
        return Pattern.compile(text);
      } catch (PatternSyntaxException mistake) {
        throw new CommandLine.TypeConversionException(
            "'" + text + "' is not a regular expression: " + mistake.getDescription());
      }
    }
  }
}

package org.clgauge.results;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code profile} saw in a program's last execution, beside the times that its cases hold.
 *
 * @param program the name of the executable, without its folder or arguments
 * @param phaseMicros where the wall time went, by the names of the metrics of {@link #TOTAL}
 * @param peakBytes the most memory that one of its processes had allocated at once
 * @param findings largest first
 * @param lastCalls empty unless the program failed; oldest first
 * @param inFlight empty unless the program failed: the launches that were not known to have ended
 * @param replaced null without {@code --replace}
 */
public record ProgramProfile(
    String program,
    Map<String, Double> phaseMicros,
    long peakBytes,
    List<DeviceUse> devices,
    List<Kernel> kernels,
    List<Transfer> transfers,
    List<Finding> findings,
    List<String> lastCalls,
    List<String> inFlight,
    @Nullable List<Replaced> replaced) {
  public static final String TOTAL = "program.total";
  public static final String KERNEL = "program.kernel";
  public static final String CALL = "program.call";
  public static final String TRACE = "trace.json.gz";

  /**
   * How many of a kernel's launches {@code --replace} applied to.
   *
   * @param change what was run in their place
   * @param exceptions why the others ran unchanged
   */
  public record Replaced(
      String kernel, String change, long replaced, long launches, List<String> exceptions) {
    public String sentence() {
      return "%s of the %s launches of %s ran with %s%s"
          .formatted(
              Scaled.count(replaced),
              Scaled.count(launches),
              kernel,
              change,
              exceptions.isEmpty() ? "" : "; " + String.join("; ", exceptions));
    }
  }

  public List<Replaced> replacements() {
    return replaced == null ? List.of() : replaced;
  }

  /** The busy share is of the time from the program's first command to its last wait. */
  public record DeviceUse(String name, double busyShare, int mostKernelsAtOnce) {}

  /**
   * A kernel's launches.
   *
   * @param sizes such as {@code 1024×768 / 16×16}, those with the most time first
   * @param error the half-width of the 95 % interval of its sampled time, as a fraction
   */
  public record Kernel(
      String name,
      List<String> sizes,
      long timedLaunches,
      double error,
      @Nullable Integer registers,
      @Nullable Long spillBytes) {}

  /**
   * The transfers of one direction and kind of memory.
   *
   * @param memory {@code pinned}, {@code pageable}, or empty where the host has no part in it
   * @param error as for a {@link Kernel}
   */
  public record Transfer(
      String direction, String memory, long count, long bytes, double micros, double error) {}

  /** A habit of the program. The time at stake is null for one that costs no known time. */
  public record Finding(String code, String title, String text, @Nullable Double stakeMicros) {}
}

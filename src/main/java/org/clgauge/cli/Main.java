package org.clgauge.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import org.clgauge.model.BadInputException;
import org.clgauge.render.Escape;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point: picks the command, and turns a user's mistake into one line. */
@Command(
    name = "clgauge",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    description = "Verified benchmarks for OpenCL devices. With no command, it runs them.",
    subcommands = {
      SummaryCommand.class,
      CompareCommand.class,
      CommandLine.HelpCommand.class,
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    System.exit(execute(utf8(System.out), utf8(System.err), args));
  }

  static int execute(PrintWriter out, PrintWriter err, String... args) {
    CommandLine commands =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setPosixClusteredShortOptionsAllowed(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler(Main::badUsage)
            .setExecutionExceptionHandler(Main::failed);
    int code = commands.execute(args);
    out.flush();
    err.flush();
    return code;
  }

  private static int badUsage(CommandLine.ParameterException mistake, String[] args) {
    CommandLine command = mistake.getCommandLine();
    String help = command.getCommandSpec().qualifiedName() + " --help";
    command
        .getErr()
        .println(Escape.terminal("error: " + mistake.getMessage() + "; see '" + help + "'"));
    return ExitCode.BAD_INPUT;
  }

  private static int failed(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (failure instanceof BadInputException) {
      command.getErr().println(Escape.terminal("error: " + failure.getMessage()));
      return ExitCode.BAD_INPUT;
    }
    throw failure;
  }

  private static PrintWriter utf8(PrintStream stream) {
    return new PrintWriter(stream, true, UTF_8);
  }

  static final class Version implements CommandLine.IVersionProvider {
    static String number() {
      return Objects.requireNonNullElse(
          Main.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    @Override
    public String[] getVersion() {
      return new String[] {"clgauge " + number()};
    }
  }
}

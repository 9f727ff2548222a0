package io.topicwarden.cli;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.annotations.QuarkusMain;
import io.topicwarden.cli.print.Terminal;
import io.topicwarden.kafka.KafkaFailure;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Only {@code operator} boots Quarkus, so the other commands start fast. */
@QuarkusMain
@Command(
    name = "topicwarden",
    mixinStandardHelpOptions = true,
    description = "Keeps Kafka topics as their manifests declare them.",
    footer = {"", "Each command has examples: topicwarden COMMAND --help"})
public final class Main {
  static final int ERROR = 1;

  private Main() {}

  public static void main(String[] args) {
    if (args.length == 0 || !args[0].equals("operator")) {
      // A command says what went wrong in its own words. Kafka's client would say it at length.
      Properties system = System.getProperties();
      system.putIfAbsent("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
      system.putIfAbsent("slf4j.internal.verbosity", "WARN");
    }
    System.exit(run(Terminal.system(), args));
  }

  /** Gives the exit code. */
  public static int run(Terminal terminal, String... args) {
    CommandLine line = commandLine(terminal, args.length == 0 ? "" : args[0]);
    int code = line.execute(args);
    terminal.endProgress();
    terminal.err().flush();
    // This flushes. Results that were cut short, as by a full disk, are no success.
    return terminal.out().checkError() ? ERROR : code;
  }

  /** Describing a command takes picocli a while, so one that is named is added alone. */
  static CommandLine commandLine(Terminal terminal, String named) {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("validate", () -> new ValidateCommand(terminal));
    commands.put("plan", () -> new PlanCommand(terminal));
    commands.put("import", () -> new ImportCommand(terminal));
    commands.put("audit", () -> new AuditCommand(terminal));
    commands.put("operator", OperatorCommand::new);
    commands.put("completion", () -> new CompletionCommand(terminal));
    if (commands.containsKey(named)) {
      commands.keySet().retainAll(Set.of(named));
    }
    CommandLine line = new CommandLine(new Main());
    commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
    String version = Main.class.getPackage().getImplementationVersion();
    Stream.concat(Stream.of(line), line.getSubcommands().values().stream())
        .forEach(
            each ->
                each.getCommandSpec()
                    .version("topicwarden " + requireNonNullElse(version, "(not packaged)"))
                    .usageMessage()
                    .width(100)
                    .abbreviateSynopsis(true)
                    .sortOptions(false));
    return line.setOut(terminal.out())
        .setErr(terminal.err())
        .setColorScheme(
            Help.defaultColorScheme(terminal.hasColour() ? Help.Ansi.ON : Help.Ansi.OFF))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((mistake, args) -> misused(terminal, mistake))
        .setExecutionExceptionHandler((e, command, parsed) -> failed(terminal, e, parsed));
  }

  private static int misused(Terminal terminal, ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    if (command.getParent() == null && !(mistake instanceof UnmatchedArgumentException)) {
      command.usage(terminal.err());
      return ERROR;
    }
    String name = command.getCommandSpec().qualifiedName();
    terminal.remark(name + ": " + mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, terminal.err());
    terminal.remark("See: " + name + " --help");
    return ERROR;
  }

  private static int failed(Terminal terminal, Exception e, ParseResult parsed) throws Exception {
    if (!(e instanceof UserError || e instanceof KafkaFailure)) {
      throw e;
    }
    String name = parsed.subcommand().commandSpec().qualifiedName();
    terminal.remark(name + ": " + e.getMessage());
    return ERROR;
  }
}

package io.topicwarden.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point. Only {@code operator} boots Quarkus, so the other commands start fast. */
@QuarkusMain
@Command(name = "topicwarden", mixinStandardHelpOptions = true, subcommands = OperatorCommand.class)
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }
}

package io.topicwarden.cli;

import io.topicwarden.cli.print.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    mixinStandardHelpOptions = true,
    description = "Print a completion script for bash and zsh.",
    footer = {"", "Example:", "  source <(topicwarden completion)"})
final class CompletionCommand implements Runnable {
  private final Terminal terminal;

  CompletionCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    terminal.print(AutoComplete.bash("topicwarden", Main.commandLine(terminal, "")) + "\n");
  }
}

package io.topicwarden.cli;

import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Inventory;
import io.topicwarden.cli.manifest.Kind;
import io.topicwarden.cli.manifest.Sources;
import io.topicwarden.cli.print.Terminal;
import io.topicwarden.cli.print.ValidationReport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    mixinStandardHelpOptions = true,
    description = "Check manifests, with no Kafka or Kubernetes. Policies among the files apply.",
    footer = {
      "",
      "Exit code: 0 valid, 1 not.",
      "",
      "Examples:",
      "  topicwarden validate topics/ policies/",
      "  helm template . | topicwarden validate -",
      "  topicwarden validate topics/ --output github"
    })
final class ValidateCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = ReportOptions.PATH_HELP)
  private List<String> paths = new ArrayList<>();

  @Mixin private final ReportOptions options = new ReportOptions();

  @Option(names = "--allow-empty", description = "Pass when the files have none of our resources.")
  private boolean allowEmpty;

  ValidateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Inventory inventory = options.read(paths, terminal);
    List<Diagnostic> diagnostics = new ArrayList<>(inventory.diagnostics());
    inventory.topics().forEach(topic -> diagnostics.addAll(inventory.reviewOffline(topic)));
    diagnostics.sort(Diagnostic.BY_PLACE);
    // A wrong path, or a chart that failed to render, must not pass for a clean check.
    if (inventory.topics().isEmpty() && diagnostics.stream().noneMatch(Diagnostic::isError)) {
      boolean passes =
          allowEmpty || inventory.count(Kind.POLICY) + inventory.count(Kind.CONNECTION) > 0;
      diagnostics.add(
          passes
              ? Sources.noTopic(Diagnostic.Level.WARNING, paths, "")
              : Sources.noTopic(
                  Diagnostic.Level.ERROR, paths, "; check the path, or pass --allow-empty"));
    }
    ValidationReport report = new ValidationReport(inventory, diagnostics);
    report.print(terminal, options.format);
    return report.isValid() ? 0 : Main.ERROR;
  }
}

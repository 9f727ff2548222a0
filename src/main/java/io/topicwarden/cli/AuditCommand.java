package io.topicwarden.cli;

import io.topicwarden.cli.live.Audit;
import io.topicwarden.cli.live.LiveCluster;
import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Inventory;
import io.topicwarden.cli.manifest.Sources;
import io.topicwarden.cli.print.AuditReport;
import io.topicwarden.cli.print.Diagnostics;
import io.topicwarden.cli.print.Terminal;
import io.topicwarden.core.audit.Finding;
import io.topicwarden.kafka.KafkaFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    mixinStandardHelpOptions = true,
    description =
        "Check live topics and brokers against the rules, and against any policies and manifests"
            + " given.",
    footer = {
      "",
      "Exit code: 0 clean, 2 findings, 1 error.",
      "",
      "Examples:",
      "  topicwarden audit --bootstrap-server kafka:9092",
      "  topicwarden audit topics/ policies/ --bootstrap-server kafka:9092 --fail-on critical"
    })
final class AuditCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "PATH", description = ReportOptions.PATH_HELP)
  private List<String> paths = new ArrayList<>();

  @Mixin private final KafkaOptions kafka = new KafkaOptions();
  @Mixin private final ConnectionOption connection = new ConnectionOption();
  @Mixin private final ReportOptions options = new ReportOptions();

  @Option(
      names = "--fail-on",
      paramLabel = "SEVERITY",
      description = "The least finding that exits 2: critical, warning or info (the default).")
  private Finding.Severity threshold = Finding.Severity.INFO;

  AuditCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws KafkaFailure {
    Map<String, String> client = kafka.clientProperties();
    CompletableFuture<Inventory> reading = options.beginReading(paths, terminal);
    try (LiveCluster cluster = LiveCluster.open(client, terminal)) {
      cluster.read(any -> true);
      Inventory inventory = reading.join();
      if (!paths.isEmpty() && inventory.topics().isEmpty()) {
        String effect = ", so drift and topics with no manifest are not looked for";
        terminal.remark(Diagnostics.text(Sources.noTopic(Diagnostic.Level.WARNING, paths, effect)));
      }
      AuditReport report = Audit.run(cluster, inventory, connection.among(inventory));
      report.print(terminal, options.format);
      return report.exitCode(threshold);
    }
  }
}

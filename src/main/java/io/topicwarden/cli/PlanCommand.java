package io.topicwarden.cli;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.cli.live.DryRun;
import io.topicwarden.cli.live.LiveCluster;
import io.topicwarden.cli.live.TopicPlan;
import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Inventory;
import io.topicwarden.cli.manifest.Sources;
import io.topicwarden.cli.print.PlanReport;
import io.topicwarden.cli.print.Terminal;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.kafka.KafkaFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    mixinStandardHelpOptions = true,
    description =
        "Show what the operator would change in Kafka, and what it would hold. Writes nothing.",
    footer = {
      "",
      "Exit code: 0 nothing to change, 2 changes, 3 something held, 1 error.",
      "",
      "Examples:",
      "  topicwarden plan topics/ --bootstrap-server kafka:9092",
      "  topicwarden plan topics/ --bootstrap-server kafka:9093 --command-config client.properties",
      "  kustomize build prod | topicwarden plan - --bootstrap-server kafka:9092 -o markdown"
    })
final class PlanCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = ReportOptions.PATH_HELP)
  private List<String> paths = new ArrayList<>();

  @Mixin private final KafkaOptions kafka = new KafkaOptions();
  @Mixin private final ConnectionOption connection = new ConnectionOption();
  @Mixin private final ReportOptions options = new ReportOptions();

  @Option(names = "--adopting", description = "Plan a first apply: take no topic to be owned yet.")
  private boolean adopting;

  @Option(
      names = "--scan-max-records",
      paramLabel = "N",
      description =
          "The most records to read of one topic (default: the connection's, or 20000000).")
  private @Nullable Long maxRecords;

  @Option(
      names = "--scan-max-seconds",
      paramLabel = "N",
      description = "The longest time to read one topic for (default: the connection's, or 300).")
  private @Nullable Long maxSeconds;

  @Option(
      names = "--scan-max-keys",
      paramLabel = "N",
      description = "The most distinct keys to compare (default: the connection's, or 7000000).")
  private @Nullable Long maxKeys;

  PlanCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws KafkaFailure {
    Map<String, String> client = kafka.clientProperties();
    requireWithin("--scan-max-records", maxRecords, 1_000_000_000_000_000L);
    requireWithin("--scan-max-seconds", maxSeconds, 86_400);
    requireWithin("--scan-max-keys", maxKeys, 1_000_000_000);
    CompletableFuture<Inventory> reading = options.beginReading(paths, terminal);
    try (LiveCluster cluster = LiveCluster.open(client, terminal)) {
      return plan(cluster, reading.join());
    }
  }

  private int plan(LiveCluster cluster, Inventory inventory) throws KafkaFailure {
    String name = connection.among(inventory);
    ScanBudget budget = budget(inventory.connection(name).scanBudget());
    List<TopicPlan> plans = new DryRun(cluster, inventory, name, adopting).plan(budget, terminal);
    List<Diagnostic> diagnostics = new ArrayList<>(inventory.diagnostics());
    if (plans.isEmpty() && diagnostics.stream().noneMatch(Diagnostic::isError)) {
      diagnostics.add(Sources.noTopic(Diagnostic.Level.ERROR, paths, "; check the path"));
    }
    plans.forEach(plan -> diagnostics.addAll(plan.diagnostics()));
    diagnostics.sort(Diagnostic.BY_PLACE);
    PlanReport report = new PlanReport(plans, diagnostics);
    report.print(terminal, options.format);
    return report.exitCode();
  }

  private ScanBudget budget(ScanBudget usual) {
    return new ScanBudget(
        requireNonNullElse(maxRecords, usual.records()),
        requireNonNullElse(maxSeconds, usual.seconds()),
        requireNonNullElse(maxKeys, usual.keys()));
  }

  private static void requireWithin(String flag, @Nullable Long given, long most) {
    if (given != null && (given < 1 || given > most)) {
      throw new UserError(flag + " " + given + " is out of range; use 1 to " + most);
    }
  }
}

package io.topicwarden.cli.live;

import static java.util.stream.Collectors.toSet;

import io.topicwarden.cli.imports.FromKafka;
import io.topicwarden.cli.imports.Origin;
import io.topicwarden.cli.manifest.DeclaredTopic;
import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Inventory;
import io.topicwarden.cli.print.AuditReport;
import io.topicwarden.core.audit.BrokerChecks;
import io.topicwarden.core.audit.DiskUse;
import io.topicwarden.core.audit.Finding;
import io.topicwarden.core.audit.Finding.Severity;
import io.topicwarden.core.audit.PartitionChecks;
import io.topicwarden.core.audit.SpecChecks;
import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Reserved;
import io.topicwarden.core.topic.TopicNames;
import io.topicwarden.kafka.KafkaFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every check of {@code audit}, on a cluster whose topics have all been read. */
public final class Audit {
  private final LiveCluster cluster;
  private final Inventory inventory;
  private final String connection;
  private final Reserved reserved;
  private final FromKafka describer;
  private final Map<String, DeclaredTopic> declared = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();
  private final List<Diagnostic> diagnostics = new ArrayList<>();

  private Audit(LiveCluster cluster, Inventory inventory, String connection) {
    this.cluster = cluster;
    this.inventory = inventory;
    this.connection = connection;
    reserved = inventory.connection(connection).reserved();
    describer = new FromKafka(cluster, null, null);
  }

  public static AuditReport run(LiveCluster cluster, Inventory inventory, String connection)
      throws KafkaFailure {
    return new Audit(cluster, inventory, connection).run();
  }

  private AuditReport run() throws KafkaFailure {
    diagnostics.addAll(inventory.diagnostics());
    for (DeclaredTopic topic : inventory.topics()) {
      if (topic.connection().equals(connection)) {
        declared.putIfAbsent(topic.desired().name(), topic);
      }
    }
    cluster.confirmAbsent(declared.keySet().stream().filter(TopicNames::isLegal).collect(toSet()));
    Collection<ObservedTopic> topics = cluster.topics().values();
    findings.addAll(BrokerChecks.of(cluster.cluster(), topics));
    PartitionChecks partitions = new PartitionChecks(cluster.cluster());
    for (ObservedTopic live : topics) {
      findings.addAll(partitions.of(live));
      judge(live);
    }
    declared.values().forEach(this::compare);
    cluster
        .unreadable()
        .forEach(
            (name, why) ->
                findings.add(
                    new Finding(
                        Severity.WARNING,
                        "Unchecked",
                        name,
                        why.getMessage(),
                        "let this client describe the topic and its configs")));
    Map<String, Answers.Footprint> sizes =
        cluster.kafka().survey().footprints(topics, cluster.cluster());
    findings.sort(Finding.WORST_FIRST);
    diagnostics.sort(Diagnostic.BY_PLACE);
    return new AuditReport(
        cluster.cluster(),
        findings,
        topics.stream()
            .map(live -> DiskUse.of(live, sizes.get(live.name())))
            .sorted(DiskUse.LARGEST_FIRST)
            .toList(),
        diagnostics);
  }

  private void judge(ObservedTopic live) {
    DeclaredTopic topic = declared.get(live.name());
    Origin origin = Origin.of(live.name(), reserved);
    Policy policy = Policy.NONE;
    if (topic != null) {
      policy = inventory.governance().of(topic.namespace(), topic.labels(), connection);
    } else if (origin == Origin.PEOPLE) {
      policy = inventory.governance().of(inventory.defaultNamespace(), Map.of(), connection);
      if (!declared.isEmpty()) {
        findings.add(SpecChecks.noManifest(live.name()));
      }
    }
    Review review =
        cluster
            .outline(cluster.situation(describer.asItIs(live), reserved, policy, false))
            .review();
    findings.addAll(
        SpecChecks.asItIs(live.name(), review, topic == null ? null : topic.manifest().place()));
  }

  private void compare(DeclaredTopic topic) {
    String name = topic.desired().name();
    if (!topic.isReadable()) {
      inventory.reviewOffline(topic).stream().filter(Diagnostic::isError).forEach(diagnostics::add);
    } else if (topic.desired().mode() != Mode.PAUSED && !cluster.unreadable().containsKey(name)) {
      Policy policy = inventory.governance().of(topic.namespace(), topic.labels(), connection);
      Plan plan = cluster.outline(cluster.situation(topic.desired(), reserved, policy, false));
      String place = topic.manifest().place();
      SpecChecks.drift(name, plan.pending(), place).ifPresent(findings::add);
      if (plan.standing().isStalled()
          && plan.holds().isEmpty()
          && topic.desired().mode() == Mode.MANAGE) {
        findings.add(
            new Finding(
                Severity.WARNING,
                "Refused",
                name,
                "the operator would refuse its manifest: " + plan.standing().message(),
                "correct " + place));
      }
    }
  }
}

package io.topicwarden.cli.manifest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.topicwarden.api.TopicPolicySpec;
import io.topicwarden.cli.manifest.Diagnostic.Level;
import io.topicwarden.core.policy.Past;
import io.topicwarden.core.policy.Placement;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.policy.PolicySet;
import io.topicwarden.core.policy.QuotaBook;
import io.topicwarden.core.policy.WrittenPolicy;
import io.topicwarden.core.topic.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The policies among the files, and the namespaces that they select by. */
public final class Governance {
  private static final String NAME_LABEL = "kubernetes.io/metadata.name";

  private record Declared(Manifest manifest, TopicPolicySpec spec, List<Problem> refusals)
      implements WrittenPolicy {
    @Override
    public String name() {
      return manifest.name();
    }

    @Override
    public Spec written() {
      return spec;
    }
  }

  private final Map<String, Declared> declared = new HashMap<>();
  private final Map<String, Map<String, String>> namespaceLabels = new HashMap<>();
  private final QuotaBook quotas = new QuotaBook();
  private @Nullable PolicySet policies;

  Governance() {}

  void addPolicy(Manifest manifest, TopicPolicySpec spec, List<Problem> refusals) {
    declared.put(manifest.name(), new Declared(manifest, spec, refusals));
  }

  void addNamespace(Manifest manifest) {
    Map<String, String> labels = manifest.metadata().map("labels").texts();
    labels.put(NAME_LABEL, manifest.name());
    namespaceLabels.put(manifest.name(), labels);
  }

  /** Reads the policies, once all are added, and tells what is wrong with them. */
  List<Diagnostic> close() {
    List<Diagnostic> found = new ArrayList<>();
    if (declared.isEmpty()) {
      return found;
    }
    policies = PolicySet.read(declared.values());
    for (PolicySet.Report report : policies.reports()) {
      Declared policy = requireNonNull(declared.get(report.policy()));
      Set<String> said = policy.refusals().stream().map(Problem::field).collect(toSet());
      report.errors().stream()
          .filter(problem -> !said.contains(problem.field()))
          .forEach(problem -> found.add(policy.manifest().say(Level.ERROR, problem)));
      report.warnings().forEach(each -> found.add(policy.manifest().say(Level.WARNING, each)));
    }
    return found;
  }

  /** Counts a topic that exists against its namespace's quotas. */
  public void holds(DeclaredTopic topic, int partitions) {
    if (policies != null) {
      quotas.put(entry(topic, partitions));
    }
  }

  /** A topic that fits a quota takes its room there from those that are judged later. */
  public Policy of(DeclaredTopic topic, boolean owned) {
    return policies == null
        ? Policy.NONE
        : policies.select(
            placement(topic.namespace(), topic.labels(), topic.connection()),
            quotas.granting(entry(topic, 0)),
            new Past(owned, false, List.of(), Set.of()));
  }

  /** With quotas left out. */
  public Policy of(@Nullable String namespace, Map<String, String> labels, String connection) {
    return policies == null
        ? Policy.NONE
        : policies.select(placement(namespace, labels, connection));
  }

  private Placement placement(
      @Nullable String namespace, Map<String, String> labels, String connection) {
    return new Placement(namespace, namespaceLabels.get(namespace), labels, connection);
  }

  private static QuotaBook.Entry entry(DeclaredTopic topic, int held) {
    return new QuotaBook.Entry(
        requireNonNullElse(topic.namespace(), ""),
        topic.manifest().name(),
        Instant.EPOCH,
        topic.labels(),
        topic.connection(),
        held,
        0);
  }
}

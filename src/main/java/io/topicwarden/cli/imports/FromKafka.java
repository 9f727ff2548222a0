package io.topicwarden.cli.imports;

import static java.util.Objects.requireNonNull;

import io.topicwarden.cli.live.LiveCluster;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Globs;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Reserved;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Manifests that describe live topics exactly, so that applying them changes nothing. */
public final class FromKafka {
  private final LiveCluster cluster;
  private final @Nullable String namespace;
  private final @Nullable String connection;
  private final Spellings spellings = new Spellings();

  public FromKafka(LiveCluster cluster, @Nullable String namespace, @Nullable String connection) {
    this.cluster = cluster;
    this.namespace = namespace;
    this.connection = connection;
  }

  /** For each topic that has been read. One that the operator would refuse only observes. */
  public List<Draft> drafts(Globs ignoreConfig) {
    Map<String, String> names = ResourceNames.of(cluster.names());
    List<Draft> drafts = new ArrayList<>();
    for (ObservedTopic live : cluster.topics().values()) {
      Draft draft = describe(live, requireNonNull(names.get(live.name())), ignoreConfig);
      Plan plan =
          cluster.outline(cluster.situation(draft.desired(), Reserved.DEFAULT, Policy.NONE, true));
      if (!plan.review().errors().isEmpty()) {
        draft.observeBecause(plan.review().errors());
      } else if (plan.standing().reason() == Reason.PROTECTED) {
        draft.observeBecause(List.of(plan.standing().message()));
      }
      drafts.add(draft);
    }
    return drafts;
  }

  /** The spec that a topic has now. */
  public DesiredTopic asItIs(ObservedTopic live) {
    return describe(live, live.name(), Globs.NONE).desired();
  }

  private Draft describe(ObservedTopic live, String name, Globs ignoreConfig) {
    Draft draft = new Draft(name, live.name(), namespace);
    draft.set("connection", connection);
    if (live.partitions() <= DesiredTopic.MOST_PARTITIONS) {
      draft.set("partitions", (long) live.partitions());
    }
    if (live.isMoving()) {
      draft.comment("replicationFactor is left out, as replicas are being moved.");
    } else if (live.hasEverywhere(live.replicationFactor())) {
      draft.set("replicationFactor", (long) live.replicationFactor());
    } else {
      draft.comment(
          "replicationFactor is left out, as partitions have %d to %d replicas. Setting it evens them."
              .formatted(live.replicationFactor(), live.highestReplicationFactor()));
    }
    // Kafka takes no record without a key into a compacted topic.
    draft.set("keyed", live.state().settings().compacts() ? true : null);
    for (Map.Entry<String, String> override : new TreeMap<>(live.overrides()).entrySet()) {
      String key = override.getKey();
      String value = override.getValue();
      if (ConfigKeys.THROTTLES.contains(key)) {
        continue;
      }
      if (ignoreConfig.matches(key)) {
        draft.ignore(key);
      } else if (value.equals(ObservedTopic.HIDDEN) || !draft.declare(key, value, spellings)) {
        draft.ignore(key);
        draft.comment(
            "%s is left as it is, as a spec cannot give it the value %s."
                .formatted(key, Text.quote(value)));
      }
    }
    return draft;
  }
}

package io.topicwarden.core.plan;

import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A spec with its defaults filled in.
 *
 * @param overrides every key that is to be set on the topic
 * @param defaults the policy defaults to remember
 */
record Target(
    @Nullable Integer partitions,
    @Nullable Integer replicationFactor,
    SortedMap<String, String> overrides,
    Map<String, String> defaults) {

  static Target of(Situation situation) {
    DesiredTopic desired = situation.desired();
    ObservedTopic live = situation.live();
    Memory.Owned owned = situation.memory().topic();
    Policy.Defaults policy = situation.policy().defaults(desired);

    Map<String, String> defaults = new TreeMap<>();
    if (owned != null && (live == null || situation.isOwned())) {
      defaults.putAll(owned.defaults());
    } else {
      defaults.putAll(live == null ? policy.config() : defaultsAlreadyOn(live, policy));
    }
    defaults.putAll(policy.rolledOut());
    SortedMap<String, String> overrides = new TreeMap<>(defaults);
    overrides.putAll(desired.settings().values());
    overrides.keySet().removeIf(situation::ignores);

    Integer partitions = desired.partitions();
    Integer factor = desired.replicationFactor();
    if (live == null && partitions == null) {
      partitions = owned == null ? policy.partitions() : Integer.valueOf(owned.partitions());
    }
    if (live == null && factor == null) {
      factor =
          owned == null ? policy.replicationFactor() : Integer.valueOf(owned.replicationFactor());
    }
    return new Target(partitions, factor, overrides, defaults);
  }

  /** A default rewrites no existing topic, but does account for an override that equals it. */
  static Map<String, String> defaultsAlreadyOn(ObservedTopic live, Policy.Defaults policy) {
    Map<String, String> present = new TreeMap<>(policy.config());
    present.entrySet().removeIf(entry -> !live.has(entry.getKey(), entry.getValue()));
    return present;
  }

  /** Every difference between Kafka and this target. */
  List<Change> changes(Situation situation, Settings fallback) {
    ObservedTopic live = situation.live();
    if (live == null) {
      return List.of(new Change.Create(partitions, replicationFactor, overrides));
    }
    List<Change> changes = new ArrayList<>();
    overrides.forEach(
        (key, value) -> {
          if (!live.has(key, value)) {
            String inherited = live.inherited().values().get(key);
            changes.add(new Change.Configure(key, live.overrides().get(key), value, inherited));
          }
        });
    for (String key : removals(situation)) {
      String inherited = fallback.values().get(key);
      changes.add(new Change.Configure(key, live.overrides().get(key), null, inherited));
    }
    if (replicationFactor != null && !live.hasEverywhere(replicationFactor)) {
      int highest = live.highestReplicationFactor();
      int from = highest > replicationFactor ? highest : live.replicationFactor();
      changes.add(new Change.Replicate(from, replicationFactor));
    }
    if (partitions != null && partitions > live.partitions()) {
      changes.add(new Change.AddPartitions(live.partitions(), partitions));
    }
    return changes;
  }

  List<String> removals(Situation situation) {
    ObservedTopic live = situation.live();
    return live == null
        ? List.of()
        : live.overrides().keySet().stream()
            .filter(key -> !overrides.containsKey(key))
            .filter(key -> !situation.ignores(key) && !ConfigKeys.THROTTLES.contains(key))
            .sorted()
            .toList();
  }
}

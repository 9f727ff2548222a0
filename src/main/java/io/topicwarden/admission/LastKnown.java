package io.topicwarden.admission;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Reserved;
import io.topicwarden.core.topic.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stands in for a look at Kafka: the topic as a stored resource describes it. */
final class LastKnown {
  private LastKnown() {}

  /** The spec's values, less the changes that the status says are still to be made. */
  static Optional<ObservedTopic> topic(KafkaTopic stored, Reserved reserved) {
    KafkaTopicStatus status = stored.getStatus();
    if (status.topicId() == null
        || status.partitions() == null
        || status.replicationFactor() == null) {
      return Optional.empty();
    }
    DesiredTopic desired = stored.desired();
    Memory.Owned owned = status.memory().topic();
    Map<String, String> overrides = new HashMap<>(owned == null ? Map.of() : owned.defaults());
    overrides.putAll(desired.settings().values());
    overrides
        .keySet()
        .removeIf(
            key -> desired.ignoreConfig().matches(key) || reserved.ignoreConfig().matches(key));
    requireNonNullElse(status.pending(), List.<String>of()).forEach(line -> undo(line, overrides));
    return Optional.of(
        new ObservedTopic(
            stored.topicName(),
            status.topicId(),
            status.partitions(),
            status.replicationFactor(),
            List.of(),
            overrides,
            Settings.UNKNOWN));
  }

  /** Reads what {@link Change.Configure#describe} wrote, so that a held edit can be taken back. */
  private static void undo(String pending, Map<String, String> overrides) {
    int space = pending.indexOf(' ');
    int arrow = pending.indexOf(" -> ", space + 1);
    String key = pending.substring(0, Math.max(space, 0));
    if (arrow < 0 || !(key.contains(".") || ConfigKeys.names().contains(key))) {
      return;
    }
    String from = pending.substring(space + 1, arrow);
    try {
      if (from.equals("inherited") || from.endsWith(" (inherited)")) {
        overrides.remove(key);
      } else if (from.equals(ConfigKeys.EMPTY)) {
        overrides.put(key, "");
      } else {
        overrides.put(key, ConfigKeys.named(key).canonical(from));
      }
    } catch (BadValue e) {
      overrides.put(key, from);
    }
  }
}

package io.topicwarden.core.topic;

import java.util.List;
import java.util.Map;

/**
 * A topic as Kafka has it.
 *
 * @param replicationFactor the lowest of its partitions'
 * @param layout empty in the answer to a create, which does not give it
 * @param overrides the keys set on the topic itself
 * @param inherited the other keys, as the broker that answered sees them
 */
public record ObservedTopic(
    String name,
    String id,
    int partitions,
    int replicationFactor,
    List<Partition> layout,
    Map<String, String> overrides,
    Settings inherited) {

  /** Stands for a value that Kafka treats as a secret and does not show. */
  public static final String HIDDEN = "(hidden)";

  public static ObservedTopic of(
      String name,
      String id,
      List<Partition> layout,
      Map<String, String> overrides,
      Settings inherited) {
    int factor = layout.stream().mapToInt(Partition::replicationFactor).min().orElse(0);
    return new ObservedTopic(name, id, layout.size(), factor, layout, overrides, inherited);
  }

  public ObservedTopic withConfig(Map<String, String> overrides, Settings inherited) {
    return new ObservedTopic(name, id, partitions, replicationFactor, layout, overrides, inherited);
  }

  public boolean isMoving() {
    return layout.stream().anyMatch(Partition::isMoving);
  }

  public int highestReplicationFactor() {
    return layout.stream().mapToInt(Partition::replicationFactor).max().orElse(replicationFactor);
  }

  public boolean hasEverywhere(int factor) {
    return replicationFactor == factor && highestReplicationFactor() == factor;
  }

  public boolean has(String key, String value) {
    String override = overrides.get(key);
    return override != null
        && (override.equals(HIDDEN) || ConfigKeys.named(key).same(override, value));
  }

  public TopicState state() {
    return new TopicState(partitions, replicationFactor, inherited.with(overrides));
  }
}

package io.topicwarden.kafka;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;

/** Kafka's answers as the core's values. */
final class Descriptions {
  private Descriptions() {}

  static ConfigResource resource(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }

  static ObservedTopic topic(
      TopicDescription topic, Config config, Map<TopicPartition, PartitionReassignment> moves)
      throws KafkaFailure {
    List<Partition> layout = new ArrayList<>();
    for (TopicPartitionInfo partition : topic.partitions()) {
      PartitionReassignment move =
          moves.get(new TopicPartition(topic.name(), partition.partition()));
      Node leader = partition.leader();
      layout.add(
          new Partition(
              partition.partition(),
              leader == null || leader.isEmpty() ? null : Integer.valueOf(leader.id()),
              move == null ? ids(partition.replicas()) : move.replicas(),
              ids(partition.isr()),
              move == null ? List.of() : move.addingReplicas(),
              move == null ? List.of() : move.removingReplicas()));
    }
    if (layout.isEmpty() || layout.stream().anyMatch(p -> p.replicas().isEmpty())) {
      throw new KafkaFailure(KafkaFailure.Kind.STALE, "the topic's metadata is incomplete");
    }
    return ObservedTopic.of(
        topic.name(), topic.topicId().toString(), layout, overrides(config), inherited(config));
  }

  static Map<String, String> overrides(Config config) {
    Map<String, String> overrides = new HashMap<>();
    for (ConfigEntry entry : config.entries()) {
      if (isOverride(entry)) {
        overrides.put(entry.name(), requireNonNullElse(entry.value(), ObservedTopic.HIDDEN));
      }
    }
    return overrides;
  }

  static Settings inherited(Config config) {
    Map<String, String> inherited = new HashMap<>(64);
    for (ConfigEntry entry : config.entries()) {
      if (!isOverride(entry) && entry.value() != null) {
        inherited.put(entry.name(), entry.value());
      }
    }
    return new Settings(inherited);
  }

  private static boolean isOverride(ConfigEntry entry) {
    return entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG;
  }

  private static List<Integer> ids(List<Node> nodes) {
    return nodes.stream().map(Node::id).toList();
  }
}

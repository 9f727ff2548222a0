package io.topicwarden.core;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.topicwarden.api.KafkaTopicSpec;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Reserved;
import io.topicwarden.core.topic.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Terse inputs for tests of the core. */
public final class Given {
  public static final Instant NOW = Instant.parse("2027-01-02T12:00:00Z");
  public static final String TOPIC_ID = "topic-id";

  private static final ObjectMapper YAML = new YAMLMapper();

  private Given() {}

  /** The spec is the inside of a YAML flow map. */
  public static DesiredTopic desired(String spec) {
    return DesiredTopic.read("orders", yaml("{" + spec + "}", KafkaTopicSpec.class));
  }

  public static <T> T yaml(String text, Class<T> type) {
    try {
      return YAML.readValue(text, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** "a=1 b=2" as a map; null stands for none. */
  public static Map<String, String> pairs(String text) {
    return text == null || text.isBlank()
        ? Map.of()
        : Arrays.stream(text.strip().split("\\s+"))
            .map(pair -> pair.split("=", 2))
            .collect(toMap(pair -> pair[0], pair -> pair[1]));
  }

  /** A broker with Kafka's defaults, but for the given broker keys. */
  public static Broker broker(int id, Map<String, String> config) {
    Map<String, String> all =
        new HashMap<>(
            pairs(
                """
                log.retention.hours=168 log.retention.bytes=-1 log.cleanup.policy=delete
                log.cleaner.delete.retention.ms=86400000 log.cleaner.min.compaction.lag.ms=0
                min.insync.replicas=1 unclean.leader.election.enable=false
                num.partitions=1 default.replication.factor=1
                """));
    all.putAll(config);
    return new Broker(id, null, true, all);
  }

  public static Cluster cluster(int brokers, Map<String, String> config) {
    return Cluster.of(
        "cluster-id",
        IntStream.rangeClosed(1, brokers).mapToObj(id -> broker(id, config)).toList());
  }

  /** A healthy topic, as the cluster's first broker describes it. */
  public static ObservedTopic live(
      Cluster cluster, String id, int partitions, int factor, Map<String, String> overrides) {
    List<Integer> replicas = IntStream.rangeClosed(1, factor).boxed().toList();
    List<Partition> layout =
        IntStream.range(0, partitions)
            .mapToObj(index -> new Partition(index, 1, replicas, replicas, List.of(), List.of()))
            .toList();
    Map<String, String> inherited =
        new HashMap<>(cluster.brokers().get(0).topicDefaults().values());
    inherited.keySet().removeAll(overrides.keySet());
    return ObservedTopic.of("orders", id, layout, Map.copyOf(overrides), new Settings(inherited));
  }

  public static Situation situation(
      DesiredTopic desired,
      ObservedTopic live,
      Cluster cluster,
      Policy policy,
      Memory memory,
      Instant now) {
    return new Situation(
        desired, live, null, cluster, Reserved.DEFAULT, policy, memory, null, List.of(), now);
  }
}

package io.topicwarden.core.policy;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.TopicPolicy;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.TopicState;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Policies and topics from the inside of a YAML flow map. */
public final class Written {
  static final KubernetesSerialization YAML = new KubernetesSerialization();
  public static final Placement SHOP =
      new Placement("shop", Map.of("tier", "gold"), Map.of(), "default");

  private Written() {}

  /** Named a, b, c and so on. */
  public static PolicySet policies(String... specs) {
    return PolicySet.read(
        IntStream.range(0, specs.length)
            .mapToObj(i -> policy(Character.toString('a' + i), specs[i]))
            .toList());
  }

  static TopicPolicy policy(String name, String spec) {
    return read(TopicPolicy.class, name, spec);
  }

  static DesiredTopic topic(String spec) {
    return read(KafkaTopic.class, "orders", spec == null ? "" : spec).desired();
  }

  /** On a broker with Kafka's defaults; {@code before} is null for a topic that does not exist. */
  static Subject subject(String before, String after) {
    DesiredTopic desired = topic(after);
    return new Subject(desired, before == null ? null : state(topic(before)), state(desired), 3);
  }

  private static TopicState state(DesiredTopic topic) {
    Map<String, String> values = new HashMap<>();
    ConfigKeys.names().forEach(key -> values.put(key, ConfigKeys.named(key).kafkaDefault()));
    return new TopicState(
        requireNonNullElse(topic.partitions(), 1),
        requireNonNullElse(topic.replicationFactor(), 1),
        new Settings(values).with(topic.settings().values()));
  }

  private static <R> R read(Class<R> kind, String name, String spec) {
    return YAML.unmarshal("metadata: {name: %s}\nspec: {%s}".formatted(name, spec), kind);
  }
}

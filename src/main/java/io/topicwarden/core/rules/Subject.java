package io.topicwarden.core.rules;

import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.TopicState;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What rules and cautions judge.
 *
 * @param before null for a topic that does not exist, or when Kafka is not at hand
 * @param after the state that the plan ends in, with inherited values filled in
 * @param brokers how many the cluster has registered; 0 where unknown
 */
public record Subject(
    DesiredTopic desired, @Nullable TopicState before, TopicState after, int brokers) {

  Settings settings() {
    return after.settings();
  }

  boolean declares(String key) {
    return desired.settings().values().containsKey(key);
  }

  /** "retention.ms 7d", marked where the value does not come from the spec. */
  String describe(String key) {
    return key + " " + settings().display(key) + (declares(key) ? "" : " (not from this spec)");
  }

  Optional<Problem> problem(String key, String message) {
    return Optional.of(new Problem(desired.settings().fieldOf(key), message));
  }
}

package io.topicwarden.admission;

import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.policy.Past;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.Cluster;
import java.util.Optional;

/** What the operator knows without asking anyone. */
public interface Caches {
  Optional<KafkaConnection> connection(String name);

  /** Why a namespace may not use a connection, if so. */
  Optional<String> refusal(KafkaConnection connection, String namespace);

  /** As last probed; {@link Cluster#UNKNOWN} on a standby and during an outage. */
  Cluster cluster(String connection);

  /** Whether the last drift scan met a topic of this name. */
  boolean hasTopic(String connection, String name);

  Policy policy(KafkaTopic topic, Past past);
}

package io.topicwarden.operator;

import io.topicwarden.admission.Caches;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.policy.Past;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.policy.ClusterPolicies;
import java.util.Optional;

/** The operator's caches, as the webhook reads them. */
record AdmissionCaches(Connections connections, ClusterPolicies policies) implements Caches {
  @Override
  public Optional<KafkaConnection> connection(String name) {
    return connections.declared(name);
  }

  @Override
  public Optional<String> refusal(KafkaConnection connection, String namespace) {
    return connections.refusal(connection, namespace);
  }

  @Override
  public Cluster cluster(String connection) {
    return connections.link(connection).map(Link::cluster).orElse(Cluster.UNKNOWN);
  }

  @Override
  public boolean hasTopic(String connection, String name) {
    return connections.link(connection).filter(link -> link.kafka().survey().met(name)).isPresent();
  }

  @Override
  public Policy policy(KafkaTopic topic, Past past) {
    return policies.toAdmit(topic, past);
  }
}

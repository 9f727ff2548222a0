package io.topicwarden.operator.connection;

import static io.topicwarden.testbed.Install.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.dsl.NonDeletingOperation;
import io.topicwarden.api.Condition;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.TopicResource;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** One test's connection, with a namespace, Secrets and topics that are named after it. */
final class ConnectedTenant implements AutoCloseable {
  private static final AtomicInteger COUNT = new AtomicInteger();

  final Install install = Install.shared();
  final String name = "tenant" + COUNT.incrementAndGet() + "x";

  ConnectedTenant() {
    install.kube().createNamespace(name);
  }

  /** Makes or replaces a Secret in the operator's namespace, and gives its name. */
  String secret(String suffix, Map<String, String> values) {
    var secret =
        new SecretBuilder()
            .withNewMetadata()
            .withName(name + suffix)
            .withNamespace("default")
            .and();
    values.forEach(
        (key, value) ->
            secret.addToData(
                key, Base64.getEncoder().encodeToString(value.getBytes(StandardCharsets.UTF_8))));
    install.client().resource(secret.build()).createOr(NonDeletingOperation::update);
    return name + suffix;
  }

  /** Open to all namespaces. */
  ConnectedTenant connect(String bootstrap, String more) {
    install.connect(name, bootstrap, "namespaceSelector: {}, " + more);
    return this;
  }

  /** Gives the message on the connection's Ready. */
  String await(String reason) {
    return Condition.find(
            install.awaitConnection(name, reason).getStatus().conditions, Condition.READY)
        .orElseThrow()
        .message();
  }

  void await(String reason, String... words) {
    eventually().untilAsserted(() -> assertThat(await(reason)).contains(words));
  }

  KafkaConnection connection() {
    return install.client().resources(KafkaConnection.class).withName(name).get();
  }

  TopicResource topic(String suffix, String spec) {
    return install.topic(name, name + suffix).apply("connection: " + name + ", " + spec);
  }

  @Override
  public void close() {
    install
        .client()
        .resources(KafkaTopic.class)
        .inNamespace(name)
        .resources()
        .toList()
        .parallelStream()
        .forEach(topic -> topic.delete());
    install.client().resources(KafkaConnection.class).withName(name).delete();
  }
}

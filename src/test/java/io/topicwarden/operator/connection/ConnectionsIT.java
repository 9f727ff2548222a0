package io.topicwarden.operator.connection;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.kafka.KafkaCluster;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.Oversight;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.ManagedService;
import io.topicwarden.testbed.SecuredKafka;
import io.topicwarden.testbed.TopicResource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** One operator, many connections: who may use each, and how they keep out of each other's way. */
@Execution(ExecutionMode.CONCURRENT)
class ConnectionsIT {
  private final Brokers brokers = SecuredKafka.shared().brokers();
  private final ConnectedTenant tenant = new ConnectedTenant();
  private final Install install = tenant.install;
  private final String name = tenant.name;

  @AfterEach
  void leave() {
    tenant.close();
  }

  @Test
  void aRefusedNamespaceIsShownTheLineThatLetsItIn() {
    install.connect(name, brokers.bootstrap(), "");
    TopicResource own = install.topic(name + "own").apply("connection: " + name);
    own.awaitReady();
    TopicResource topic = tenant.topic("", "");
    String refusal = topic.await(Reason.POLICY_VIOLATION);
    assertThat(brokers.witness().exists(name)).isFalse();

    install.connect(
        name, brokers.bootstrap(), refusal.substring(refusal.indexOf("namespaceSelector:")));

    topic.awaitReady();
    own.apply("partitions: 2, connection: " + name).awaitReady();
    own.remove();
  }

  @Test
  void aNamespaceLabelOpensAndClosesAConnection() {
    install.connect(
        name,
        brokers.bootstrap(),
        "namespaceSelector: {matchLabels: {%s: allowed}}".formatted(name));
    TopicResource topic = tenant.topic("", "");
    topic.await(Reason.POLICY_VIOLATION);

    label("allowed");
    topic.awaitReady();

    label("barred");
    topic.await(Reason.POLICY_VIOLATION);
    assertThat(brokers.witness().exists(name)).isTrue();
  }

  @Test
  void twoConnectionsToOneClusterShareOwnership() {
    try (ConnectedTenant other = new ConnectedTenant()) {
      tenant.connect(brokers.bootstrap(), "");
      String ca =
          other.secret("ca", Map.of("ca.crt", SecuredKafka.shared().authority().certificatePem()));
      other.connect(
          brokers.bootstrap(SecuredKafka.TLS), "tls: {ca: {secretName: %s}}".formatted(ca));
      TopicResource owner = tenant.topic("", "deletionPolicy: Delete");
      String id = owner.awaitReady().topicId();
      brokers.witness().produce(name, records(5));

      TopicResource rival =
          install
              .topic(name, "rival")
              .apply("connection: %s, topicName: %s, partitions: 2".formatted(other.name, name));
      assertThat(rival.await(Reason.CONFLICT)).contains(name + "/" + name);
      assertThat(brokers.witness().partitions(name)).isEqualTo(1);

      owner.remove().awaitGone();
      assertThat(rival.awaitReady().topicId()).isEqualTo(id);
      assertThat(brokers.witness().count(name)).isEqualTo(5);
    }
  }

  @Test
  void deletingATopicLeavesItsNamesakeOnAnotherCluster() {
    tenant.connect(brokers.bootstrap(), "");
    TopicResource staying = tenant.topic("", "deletionPolicy: Delete");
    TopicResource going =
        install.topic(name, "namesake").apply("deletionPolicy: Delete, topicName: " + name);
    String id = staying.awaitReady().topicId();
    assertThat(going.awaitReady().topicId()).isNotEqualTo(id);
    brokers.witness().produce(name, records(5));

    going.remove().awaitGone();

    eventually().until(() -> !Bed.shared().witness().exists(name));
    staying.assertSettled();
    assertThat(staying.awaitReady().topicId()).isEqualTo(id);
    assertThat(brokers.witness().count(name)).isEqualTo(5);
    staying.remove().awaitGone();
  }

  @Test
  void aBlackHoleWithAThousandTopicsHoldsUpNoOtherConnection() {
    try (Brokers dying = Brokers.of(1).proxied().start();
        ConnectedTenant live = new ConnectedTenant()) {
      // No call gives up while the test runs, so a thread that waits there is lost for good.
      tenant
          .connect(dying.bootstrap(Brokers.PROXIED), "config: {request.timeout.ms: 900000}")
          .await("Connected");
      live.connect(brokers.bootstrap(), "");
      dying.proxy(1).blackHole();
      IntStream.range(0, 1000).parallel().forEach(i -> tenant.topic("-" + i, ""));

      live.topic("", "partitions: 1").awaitReady();
      live.topic("", "partitions: 2").awaitReady();

      tenant.await("KafkaUnavailable", "is silent");
      assertThat(install.client().resources(KafkaTopic.class).inNamespace(name).list().getItems())
          .hasSize(1000)
          .noneMatch(topic -> topic.reason().equals(Optional.of(Reason.IN_SYNC)));
    }
  }

  @Test
  void anotherClusterAtTheSameAddressStopsAllWorkUntilItIsNamed() {
    try (Brokers replaced = Brokers.of(1).start()) {
      tenant.connect(replaced.bootstrap(), "");
      TopicResource old = tenant.topic("old", "");
      String oldId = old.awaitReady().topicId();
      String oldCluster = replaced.clusterId();

      replaced.startNewCluster();
      TopicResource fresh = tenant.topic("fresh", "");

      tenant.await("ClusterChanged", oldCluster, "spec.clusterId: " + replaced.clusterId());
      eventually()
          .untilAsserted(
              () ->
                  assertThat(fresh.await(Reason.KAFKA_UNAVAILABLE))
                      .contains("All work is stopped"));
      Install.throughout(
          () ->
              assertThat(List.of(old, fresh))
                  .noneMatch(topic -> replaced.witness().exists(topic.name())));
      assertThat(tenant.connection().getStatus().clusterId).isEqualTo(oldCluster);

      tenant.connect(replaced.bootstrap(), "clusterId: '%s'".formatted(replaced.clusterId()));

      assertThat(fresh.awaitReady().clusterId()).isEqualTo(replaced.clusterId());
      eventually().untilAsserted(() -> assertThat(old.awaitReady().topicId()).isNotEqualTo(oldId));
    }
  }

  @Test
  void nothingIsCreatedOnAClusterThatTookOverBetweenTwoProbes() {
    try (ManagedService gateway = new ManagedService(brokers)) {
      tenant.connect(gateway.bootstrap(), "").await("Connected");

      gateway.claimToBe("another");

      tenant.topic("", "").await(Reason.KAFKA_UNAVAILABLE);
      assertThat(brokers.witness().exists(name)).isFalse();
    }
  }

  @Test
  void replacedClientsGoOnWorkingButDoNotPileUp() throws KafkaFailure {
    List<KafkaCluster> opened = new ArrayList<>();
    try (Clients clients = new Clients(Oversight.NONE)) {
      for (int i = 0; i < 5; i++) {
        var properties = Map.of("bootstrap.servers", brokers.bootstrap(), "client.id", name + i);
        opened.add(clients.probe(new KafkaConnection(), properties).kafka());
        assertThat(clients.probe(new KafkaConnection(), properties).kafka())
            .isSameAs(opened.get(i));
      }

      assertThat(opened.get(1).describe().id()).isEqualTo(brokers.clusterId());
      assertThatThrownBy(opened.get(0)::describe).isInstanceOf(KafkaFailure.class);
    }
  }

  private void label(String value) {
    install
        .client()
        .namespaces()
        .withName(name)
        .edit(namespace -> namespace.edit().editMetadata().addToLabels(name, value).and().build());
  }
}

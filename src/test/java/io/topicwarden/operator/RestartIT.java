package io.topicwarden.operator;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.ManagedService;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.Proxy;
import io.topicwarden.testbed.SecuredKafka;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * What a start or a break in the watch does, and what it leaves alone. These tests count requests
 * and cut the operator off, so have their own API.
 */
class RestartIT {
  private static KubeApi kube;
  private static Install install;

  private final Witness kafka = Bed.shared().witness();

  @BeforeAll
  static void install() {
    kube = KubeApi.start();
    kube.installCrds();
    install = new Install(kube, kube.kubeconfig());
    install.connect("default", Bed.shared().brokers().bootstrap(), "namespaceSelector: {}");
  }

  @AfterAll
  static void uninstall() {
    install.close();
    kube.close();
  }

  @Test
  void aStartChangesNoTopicThatNoResourceNames() {
    var id = kafka.create("restart-foreign", 2, 1, Map.of("retention.ms", "1234567"));
    install.kill();
    install.client().resources(KafkaTopic.class).inAnyNamespace().delete();
    assertThat(topics()).isEmpty();

    install.restart();
    install.awaitConnection("default", "Connected");

    Install.throughout(
        () ->
            assertThat(kafka.overrides("restart-foreign"))
                .isEqualTo(Map.of("retention.ms", "1234567")));
    assertThat(kafka.id("restart-foreign")).isEqualTo(id);
    assertThat(kafka.partitions("restart-foreign")).isEqualTo(2);
    assertThat(topics()).isEmpty();
  }

  @Test
  void aBacklogCostsOneWriteEachAndAFleetInSyncCostsNoRequest() {
    Needs.realApiServer();
    install.kill();
    List<TopicResource> fleet =
        IntStream.range(0, 2000).mapToObj(i -> install.topic("restart-fleet-" + i)).toList();
    // Observed, as the brokers have no room for so many; ten are made.
    IntStream.range(0, fleet.size())
        .parallel()
        .forEach(i -> fleet.get(i).apply(i < 10 ? "partitions: 1" : "mode: Observe"));
    long writes = kube.requests("PUT", "kafkatopics/status");

    install.start();
    eventually().until(() -> topics().allMatch(topic -> topic.reason().isPresent()));
    assertThat(kube.requests("PUT", "kafkatopics/status") - writes).isEqualTo(fleet.size());

    long before = operatorRequests();
    install.restart();
    install.awaitConnection("default", "Connected");
    kafka.alter("restart-fleet-3", Map.of("retention.ms", "1"));
    eventually().until(() -> kafka.overrides("restart-fleet-3").isEmpty());
    Install.throughout(() -> assertThat(operatorRequests()).isEqualTo(before));
    install.client().resources(KafkaTopic.class).inNamespace("default").delete();
  }

  @Test
  void aHoldOutlivesARestartWithTheSameOffer() {
    install.start();
    TopicResource topic = install.topic("restart-held").apply("retention: {time: 30d}");
    topic.awaitReady();
    eventually().until(() -> kafka.exists("restart-held"));
    kafka.produce("restart-held", records(10).age(Duration.ofDays(2)));
    topic.apply("retention: {time: 1h}").awaitHeld(Hazard.RETENTION_CUT);
    String version = topic.version();

    install.restart();
    install.topic("restart-probe").apply("partitions: 1").awaitReady();

    topic.assertSettled();
    assertThat(topic.version()).isEqualTo(version);
    assertThat(kafka.count("restart-held")).isEqualTo(10);
  }

  @Test
  void whileTheOperatorIsDownARetainedResourceGoesWithItsNamespaceAndADeletedOneWaits() {
    install.start();
    kube.createNamespace("restart-ending");
    TopicResource retained =
        install.topic("restart-ending", "restart-retained").apply("partitions: 1");
    TopicResource deleted = install.topic("restart-deleted").apply("deletionPolicy: Delete");
    retained.awaitReady();
    deleted.awaitReady();
    install.kill();

    install.client().namespaces().withName("restart-ending").delete();
    // The bed has no namespace controller. This is its part; it would wait for what is left.
    install.client().resources(KafkaTopic.class).inNamespace("restart-ending").delete();
    assertThat(retained.get()).isNull();
    assertThat(deleted.remove().get()).isNotNull();

    install.start();
    deleted.awaitGone();
    eventually().until(() -> !kafka.exists("restart-deleted"));
    assertThat(kafka.exists("restart-retained")).isTrue();
  }

  @Test
  void aDeletionThatHasWaitedHeedsASwitchToRetainThatTheWatchHasNotBroughtYet() {
    install.kill();
    Witness behind = SecuredKafka.shared().witness();
    try (Proxy api = Proxy.to(kube.port());
        ManagedService service = new ManagedService(SecuredKafka.shared().brokers());
        Install lagging = new Install(kube, kube.kubeconfig(api))) {
      lagging.connect("waits", service.bootstrap(), "");
      lagging.start();
      for (Reason wait : List.of(Reason.HELD, Reason.REJECTED)) {
        String name = "restart-waits-" + wait.name().toLowerCase(Locale.ROOT);
        TopicResource topic =
            lagging.topic(name).apply("connection: waits, deletionPolicy: Delete");
        topic.awaitReady();
        behind.produce(name, records(10));
        behind.commit(name, name, 0, wait == Reason.HELD ? 1 : 10);
        service.forbidDeletion(wait == Reason.REJECTED);
        topic.remove().await(wait);

        // While the operator looks for readers again, its way clears and the user thinks better.
        AtomicBoolean switched = new AtomicBoolean();
        service.before(
            ApiKeys.LIST_GROUPS,
            () -> {
              api.blackHole();
              topic.apply("connection: waits, deletionPolicy: Retain");
              behind.commit(name, name, 0, 10);
              service.forbidDeletion(false);
              switched.set(true);
            });
        behind.alter(name, Map.of("compression.type", "lz4")); // Wakes it.
        eventually().untilTrue(switched);
        Install.throughout(() -> assertThat(behind.exists(name)).as(name).isTrue());
        api.restore();

        topic.awaitGone();
        assertThat(behind.count(name)).isEqualTo(10);
      }
      lagging.client().resources(KafkaConnection.class).withName("waits").delete();
    }
  }

  @Test
  void removingTheCrdDeletesNoTopic() {
    Needs.realApiServer();
    install.start();
    install.topic("restart-crd").apply("deletionPolicy: Delete").awaitReady();

    kube.kubectl("", "delete", "crd", "kafkatopics.topicwarden.io", "--timeout=90s").orThrow();

    Install.throughout(() -> assertThat(kafka.exists("restart-crd")).isTrue());
    install.kill();
    kube.installCrds();
  }

  private static Stream<KafkaTopic> topics() {
    return install
        .client()
        .resources(KafkaTopic.class)
        .inNamespace("default")
        .list()
        .getItems()
        .stream();
  }

  private static long operatorRequests() {
    return kube.requests("PUT", "kafkatopics/status")
        + kube.requests("PATCH", "kafkatopics")
        + kube.requests("GET", "kafkatopics")
        + kube.requests("PATCH", "kafkaconnections/status");
  }
}

package io.topicwarden.operator;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * What a start does, and what it leaves alone. These tests count requests, so have their own API.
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
    install.connect("default", Bed.shared().brokers().bootstrap(), "");
  }

  @AfterAll
  static void uninstall() {
    install.close();
    kube.close();
  }

  @Test
  void aStartChangesNoTopicThatNoResourceNames() {
    kafka.create("restart-foreign", 2, 1, Map.of("retention.ms", "1234567"));

    install.restart();
    install.awaitConnection("default", "Connected");

    Install.throughout(
        () ->
            assertThat(kafka.overrides("restart-foreign"))
                .isEqualTo(Map.of("retention.ms", "1234567")));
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
  void whileTheOperatorIsDownARetainedResourceGoesAndADeletedOneWaits() {
    install.start();
    TopicResource retained = install.topic("restart-retained").apply("partitions: 1");
    TopicResource deleted = install.topic("restart-deleted").apply("deletionPolicy: Delete");
    retained.awaitReady();
    deleted.awaitReady();
    install.kill();

    retained.remove().awaitGone();
    assertThat(deleted.remove().get()).isNotNull();

    install.start();
    deleted.awaitGone();
    eventually().until(() -> !kafka.exists("restart-deleted"));
    assertThat(kafka.exists("restart-retained")).isTrue();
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

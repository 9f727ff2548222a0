package io.topicwarden.operator;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.KafkaConnection;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Brokers that stop, refuse or fall silent. Each test has a cluster of its own. */
@Execution(ExecutionMode.CONCURRENT)
class OutageIT {
  private final Install install = Install.shared();

  private void tidy(String connection, TopicResource... topics) {
    for (TopicResource topic : topics) {
      topic
          .apply("connection: " + connection + ", topicName: " + topic.get().topicName())
          .remove()
          .awaitGone();
    }
    install.client().resources(KafkaConnection.class).withName(connection).delete();
  }

  @Test
  void anOutageLongerThanTheSdksRetriesShowsOnlyWhereWorkIsPendingAndEndsByItself() {
    try (Brokers brokers = Brokers.of(1).proxied().start()) {
      install.connect("outage", brokers.bootstrap(Brokers.PROXIED), "");
      TopicResource idle = install.topic("outage-idle").apply("connection: outage");
      TopicResource edited = install.topic("outage-edited").apply("connection: outage");
      idle.awaitReady();
      edited.awaitReady();
      String version = idle.version();

      brokers.proxy(1).cut();
      Instant cut = Instant.now();
      edited.apply("connection: outage, retention: {time: 9d}");
      install.awaitConnection("outage", "KafkaUnavailable");
      install.topic("outage-elsewhere").apply("partitions: 1").awaitReady();
      edited.await(Reason.KAFKA_UNAVAILABLE);
      eventually().until(() -> Instant.now().isAfter(cut.plusSeconds(25)));
      brokers.proxy(1).restore();

      edited.awaitReady();
      install.awaitConnection("outage", "Connected");
      assertThat(brokers.witness().overrides("outage-edited"))
          .containsEntry("retention.ms", "777600000");
      assertThat(idle.version()).isEqualTo(version);
      tidy("outage", idle, edited);
    }
  }

  @Test
  void overridesThatARestartedBrokerTakesFromADeletedNamesakeAreRemoved() {
    try (Brokers brokers = Brokers.of(2).start()) {
      Witness kafka = brokers.witness();
      install.connect("haunted", brokers.bootstrap(), "");
      TopicResource topic = install.topic("haunted");
      topic
          .apply("connection: haunted, deletionPolicy: Delete, retention: {time: 1h}")
          .awaitReady();
      topic.remove().awaitGone();
      topic.apply("connection: haunted").awaitReady();

      brokers.stop(2);
      brokers.start(2);

      eventually().untilAsserted(() -> assertThat(kafka.overrides("haunted")).isEmpty());
      topic.awaitReady();
      tidy("haunted", topic);
    }
  }

  @Test
  void whatNeedsABrokerWaitsUntilItJoinsOrReturnsAndNoTopicInSyncChanges() {
    try (Brokers brokers = Brokers.of(3).startingWith(1).start()) {
      Witness kafka = brokers.witness();
      install.connect("stopped", brokers.bootstrap(), "");
      String replicated = "connection: stopped, partitions: 3, replicationFactor: 3";
      TopicResource idle = install.topic("stopped-idle").apply(replicated);
      assertThat(idle.await(Reason.KAFKA_UNAVAILABLE))
          .contains("needs 3 brokers, and the cluster has 1 up");
      assertThat(kafka.exists("stopped-idle")).isFalse();
      brokers.start(2);
      brokers.start(3);
      assertThat(idle.awaitReady().replicationFactor()).isEqualTo(3);

      TopicResource strict = install.topic("stopped-strict").apply(replicated);
      TopicResource twin = install.topic("stopped-twin").apply(replicated);
      Stream.of(idle, strict, twin).forEach(TopicResource::awaitReady);
      kafka.produce("stopped-strict", records(10));
      String version = idle.version();

      brokers.stop(3);
      eventually()
          .until(
              () ->
                  install.awaitConnection("stopped", "Connected").getStatus().brokers.size() == 2);

      TopicResource late = install.topic("stopped-late").apply(replicated);
      assertThat(late.await(Reason.KAFKA_UNAVAILABLE))
          .contains("needs 3 brokers, and the cluster has 2 up");
      twin.apply(replicated + ", minInSyncReplicas: 2").awaitReady();
      assertThat(strict.apply(replicated + ", minInSyncReplicas: 3").awaitHeld(Hazard.WRITE_OUTAGE))
          .contains("partition 0 (2 in sync), 1 (2 in sync), 2 (2 in sync)");
      kafka.produce("stopped-strict", records(10));
      assertThat(kafka.count("stopped-strict")).isEqualTo(20);
      strict.approve();
      strict.awaitReady();
      assertThat(kafka.overrides("stopped-strict")).containsEntry("min.insync.replicas", "3");

      brokers.start(3);
      assertThat(late.awaitReady().replicationFactor()).isEqualTo(3);
      assertThat(idle.version()).isEqualTo(version);
      tidy("stopped", idle, strict, twin, late);
    }
  }

  @Test
  void aClusterThatForbidsDeletionSaysSoAndItsNamesakeElsewhereIsAnotherTopic() {
    try (Brokers brokers = Brokers.start(1, Map.of("delete.topic.enable", "false"))) {
      install.connect("keeps", brokers.bootstrap(), "");
      String spec = "topicName: two-clusters, deletionPolicy: Delete";
      TopicResource here = install.topic("two-clusters-here").apply(spec);
      TopicResource there = install.topic("two-clusters-there").apply("connection: keeps, " + spec);
      assertThat(here.awaitReady().clusterId()).isNotEqualTo(there.awaitReady().clusterId());

      here.remove().awaitGone();
      eventually().until(() -> !Bed.shared().witness().exists("two-clusters"));
      assertThat(there.remove().await(Reason.REJECTED)).contains("deletion is disabled", "Retain");
      there.apply("connection: keeps, topicName: two-clusters").awaitGone();

      assertThat(brokers.witness().exists("two-clusters")).isTrue();
      tidy("keeps");
    }
  }

  @Test
  void aClusterWideDefaultIsNotDriftButCountsOnceAnOverrideGoes() throws Exception {
    try (Brokers brokers = Brokers.start(1, Map.of("log.retention.hours", "2"))) {
      install.connect("defaults", brokers.bootstrap(), "");
      TopicResource topic =
          install.topic("defaults").apply("connection: defaults, retention: {time: 1d}");
      topic.awaitReady();
      brokers.witness().produce("defaults", records(10).age(Duration.ofHours(3)));
      String version = topic.version();

      var cluster = new ConfigResource(ConfigResource.Type.BROKER, "");
      var larger =
          new AlterConfigOp(
              new ConfigEntry("message.max.bytes", "5000000"), AlterConfigOp.OpType.SET);
      brokers.admin().incrementalAlterConfigs(Map.of(cluster, List.of(larger))).all().get();
      topic.assertSettled();
      assertThat(topic.version()).isEqualTo(version);

      assertThat(topic.apply("connection: defaults").awaitHeld(Hazard.RETENTION_CUT))
          .contains("1d -> 2h");
      tidy("defaults", topic);
    }
  }
}

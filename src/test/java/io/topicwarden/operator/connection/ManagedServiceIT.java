package io.topicwarden.operator.connection;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.ManagedService;
import io.topicwarden.testbed.SecuredKafka;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Services that speak Kafka's protocol, and do not do all that Kafka does. */
@Execution(ExecutionMode.CONCURRENT)
class ManagedServiceIT {
  private final Witness kafka = SecuredKafka.shared().witness();
  private final ManagedService service = new ManagedService(SecuredKafka.shared().brokers());
  private final ConnectedTenant tenant = new ConnectedTenant();
  private final String name = tenant.name;

  @AfterEach
  void leave() {
    tenant.close();
    service.close();
  }

  @Test
  void aKeyThatMayNotBeAlteredIsNotSentUnlessItChanges() {
    service.refuse("cleanup.policy");
    connect("");
    tenant.topic("", "cleanupPolicy: delete, retention: {time: 1d}").awaitReady();

    tenant.topic("", "cleanupPolicy: delete, retention: {time: 2d}").awaitReady();
    assertThat(kafka.overrides(name)).containsEntry("retention.ms", "172800000");

    assertThat(
            tenant
                .topic("", "cleanupPolicy: compact, keyed: true, retention: {time: 2d}")
                .await(Reason.REJECTED))
        .contains("this plan does not allow that change");
  }

  @ParameterizedTest
  @EnumSource(names = {"REJECTED", "NOT_APPLIED"})
  void aKeyThatTheServiceSetsAndKeepsIsNamedAndThenLeftAlone(Reason reason) {
    if (reason == Reason.REJECTED) {
      service.refuse("segment.bytes");
    } else {
      service.ignore("segment.bytes");
    }
    connect("");
    TopicResource topic = tenant.topic("", "");
    topic.awaitReady();

    kafka.alter(name, Map.of("segment.bytes", "104857600"));
    assertThat(topic.await(reason)).contains("ignoreConfig: [segment.bytes]");

    connect("ignoreConfig: [segment.bytes]");
    assertQuiet(topic);
    assertThat(kafka.overrides(name)).containsOnlyKeys("segment.bytes");
  }

  @Test
  void aKeyThatIsAcknowledgedAndIgnoredIsTriedLessAndLessOften() {
    service.ignore("compression.type");
    connect("");
    tenant.topic("", "").awaitReady();

    TopicResource topic = tenant.topic("", "config: {compression.type: lz4}");
    assertThat(topic.await(Reason.NOT_APPLIED)).contains("ignoreConfig: [compression.type]");
    String version = topic.version();
    eventually().until(() -> service.alters().size() >= 3);

    // Drift scans come twice a second, and must not cut the pause short.
    assertThat(Duration.ofNanos(service.alters().get(2) - service.alters().get(1)))
        .isGreaterThan(Duration.ofSeconds(9));
    assertThat(topic.version()).isEqualTo(version);
    assertQuiet(
        tenant.topic("", "config: {compression.type: lz4}, ignoreConfig: [compression.type]"));
  }

  @Test
  void withoutBrokerConfigsOnlyTheRemovalOfAnOverrideIsHeld() {
    service.hideBrokerConfigs();
    connect("");
    tenant.topic("", "retention: {time: 1d}").awaitReady();
    kafka.produce(name, records(10));
    tenant.topic("", "partitions: 2, retention: {time: 2d}").awaitReady();

    assertThat(tenant.topic("", "partitions: 2").awaitHeld(Hazard.RETENTION_CUT))
        .contains("defaults cannot be read", "declaring a value");
  }

  @Test
  void aCheckWhoseCallIsMissingHoldsAndSaysWhy() {
    service.lack(
        ApiKeys.DESCRIBE_LOG_DIRS,
        ApiKeys.LIST_PARTITION_REASSIGNMENTS,
        ApiKeys.DESCRIBE_TOPIC_PARTITIONS,
        ApiKeys.LIST_GROUPS);
    kafka.create(name, 1, 1);
    kafka.produce(name, records(10));
    connect("");
    tenant.topic("", "partitions: 2, retention: {time: 1d}, deletionPolicy: Delete").awaitReady();

    TopicResource topic =
        tenant.topic("", "retention: {time: 1d, size: 10Gi}, deletionPolicy: Delete");
    assertThat(topic.awaitHeld(Hazard.RETENTION_CUT))
        .contains("does not support DESCRIBE_LOG_DIRS");
    topic.assertSettled();

    topic.remove();
    eventually()
        .untilAsserted(
            () ->
                assertThat(topic.awaitHeld(Hazard.TOPIC_IN_USE))
                    .contains("does not support LIST_GROUPS"));
    tenant.topic("", "deletionPolicy: Retain").awaitGone();
    assertThat(kafka.count(name)).isEqualTo(10);
  }

  @Test
  void aServiceThatCannotAlterStillCreates() {
    service.lack(ApiKeys.INCREMENTAL_ALTER_CONFIGS, ApiKeys.DESCRIBE_CLUSTER);
    connect("");
    tenant.topic("", "retention: {time: 1d}").awaitReady();

    assertThat(tenant.topic("", "retention: {time: 2d}").await(Reason.REJECTED))
        .contains("does not support INCREMENTAL_ALTER_CONFIGS");
  }

  @ParameterizedTest
  @EnumSource
  void incompleteMetadataIsReadAgainAndNeverTakenForALostTopic(ManagedService.Gap gap) {
    service.lack(ApiKeys.DESCRIBE_TOPIC_PARTITIONS); // So that every description has the gap.
    connect("");
    String id = tenant.topic("", "retention: {time: 1d}").awaitReady().topicId();
    kafka.produce(name, records(10));

    service.leaveOut(gap);
    TopicResource topic = tenant.topic("", "retention: {time: 2d}");
    assertThat(topic.await(Reason.PROGRESSING)).contains("answers disagree");
    service.leaveOut(null);

    assertThat(topic.awaitReady().topicId()).isEqualTo(id);
    assertThat(service.created()).containsExactly(name);
    assertThat(topic.events()).noneMatch(event -> event.startsWith("Warning"));
    assertThat(kafka.count(name)).isEqualTo(10);
  }

  private void connect(String more) {
    tenant.connect(service.bootstrap(), more).await("Connected");
  }

  private void assertQuiet(TopicResource topic) {
    topic.awaitReady();
    List<Long> alters = service.alters();
    topic.assertSettled();
    assertThat(service.alters()).isEqualTo(alters);
  }
}

package io.topicwarden.operator;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each hazard on real brokers: held with the records intact, approved, and its harmless twin. */
@Execution(ExecutionMode.CONCURRENT)
class HazardsIT {
  private static final Duration OLD = Duration.ofDays(20);
  private static final String COMPACT = "cleanupPolicy: compact, keyed: true";

  private final Install install = Install.shared();
  private final Witness kafka = Bed.shared().witness();

  private TopicResource ready(String name, String spec) {
    TopicResource topic = install.topic("hazard-" + name).apply(spec);
    topic.awaitReady();
    eventually().until(() -> kafka.exists(topic.name()));
    return topic;
  }

  private TopicResource filled(String name, String spec, Witness.Records records) {
    TopicResource topic = ready(name, spec);
    kafka.produce(topic.name(), records);
    return topic;
  }

  private void assertUntouched(TopicResource topic, long records, Map<String, String> overrides) {
    topic.assertSettled();
    assertThat(kafka.overrides(topic.name())).isEqualTo(overrides);
    assertThat(kafka.count(topic.name())).isEqualTo(records);
  }

  private void awaitCount(String topic, long records) {
    eventually().untilAsserted(() -> assertThat(kafka.count(topic)).isEqualTo(records));
  }

  @Test
  void aRetentionCutIsHeldUntilApprovedAndTheApprovalIsSpent() {
    TopicResource topic = filled("cut", "retention: {time: 30d}", records(1000).age(OLD));
    kafka.commit("billing", topic.name(), 0, 600);

    assertThat(topic.apply("retention: {time: 1h}").awaitHeld(Hazard.RETENTION_CUT))
        .contains(
            "retention.ms 30d -> 1h would expire 1,000 records",
            "the oldest from 20 days ago",
            "group billing has not read about 400 of them",
            "add this to spec.approvals: RetentionCut retention.ms=3600000 until ");
    assertUntouched(topic, 1000, Map.of("retention.ms", "2592000000"));

    String approval = TopicResource.approvals(topic.approve());
    assertThat(topic.awaitReady().owned().spentApprovals()).hasSize(1);
    awaitCount(topic.name(), 0);
    topic.awaitEvent("ApprovalUsed");

    topic.apply("retention: {time: 30d}, " + approval).awaitReady();
    kafka.produce(topic.name(), records(10).age(OLD));
    assertThat(topic.apply("retention: {time: 1h}, " + approval).awaitHeld(Hazard.RETENTION_CUT))
        .contains("the approval in the spec is spent");
    topic.approve();
    topic.awaitReady();
  }

  @Test
  void theSameCutMadeDirectlyLosesTheRecords() {
    kafka.create("hazard-cut-control", 1, 1, Map.of("retention.ms", "2592000000"));
    kafka.produce("hazard-cut-control", records(1000).age(OLD));

    kafka.alter("hazard-cut-control", Map.of("retention.ms", "3600000"));

    awaitCount("hazard-cut-control", 0);
  }

  @Test
  void aCutThatTouchesNoRecordGoesThrough() {
    TopicResource topic =
        filled("cut-twin", "partitions: 3, retention: {time: 30d}", records(1000));

    topic.apply("retention: {time: 1h, size: 1Gi}").awaitReady();

    assertUntouched(
        topic, 1000, Map.of("retention.ms", "3600000", "retention.bytes", "1073741824"));
  }

  @Test
  void oldRecordsBehindAFutureTimestampAreFound() {
    TopicResource topic =
        filled("cut-hidden", "retention: {time: 30d}", records(1).age(Duration.ofMinutes(-30)));
    kafka.produce(topic.name(), records(50).age(OLD));

    assertThat(topic.apply("retention: {time: 1h}").awaitHeld(Hazard.RETENTION_CUT))
        .contains("50 records");
  }

  @Test
  void aLargeCutIsEstimatedAndNewRecordsDoNotRewriteItsStatus() {
    TopicResource topic = filled("cut-large", "retention: {time: 30d}", records(150_000).age(OLD));
    assertThat(topic.apply("retention: {time: 1h}").awaitHeld(Hazard.RETENTION_CUT))
        .contains("about 150,000 records");
    String version = topic.version();

    kafka.produce(topic.name(), records(5000).age(OLD));
    kafka.deleteRecords(topic.name(), 0, 10);
    kafka.alter(topic.name(), Map.of("leader.replication.throttled.replicas", "*")); // Wakes it.

    topic.assertSettled();
    assertThat(topic.version()).isEqualTo(version);
  }

  @Test
  void aSizeCutIsHeldAndLiftsByItselfOnceTheRecordsAreGone() {
    TopicResource topic = filled("size", "partitions: 1", records(1000).valueSize(1000));
    assertThat(topic.apply("retention: {size: 100Ki}").awaitHeld(Hazard.RETENTION_CUT))
        .contains("retention.bytes unlimited -> 100Ki would delete about ");
    assertUntouched(topic, 1000, Map.of());

    kafka.deleteRecords(topic.name(), 0, -1);

    topic.awaitReady();
  }

  @Test
  void aRemovedKeyIsJudgedByWhatTheBrokersGiveInstead() {
    TopicResource topic = filled("fallback", "retention: {time: unlimited}", records(10).age(OLD));

    assertThat(topic.apply("partitions: 1").awaitHeld(Hazard.RETENTION_CUT))
        .contains("retention.ms unlimited -> 7d");
    assertUntouched(topic, 10, Map.of("retention.ms", "-1"));
  }

  @Test
  void compactGainingDeleteIsACut() {
    TopicResource topic =
        filled("gains-delete", COMPACT, records(10).keys(i -> "key-" + i).age(OLD));

    topic.apply("cleanupPolicy: 'compact,delete', keyed: true").awaitHeld(Hazard.RETENTION_CUT);

    assertUntouched(topic, 10, Map.of("cleanup.policy", "compact"));
  }

  @Test
  void aDriftRepairThatWouldCutIsHeld() {
    TopicResource repaired = filled("repair-twin", "retention: {time: 1d}", records(10));
    kafka.alter(repaired.name(), Map.of("retention.ms", "-1"));
    repaired.awaitEvent("DriftRepaired", "unlimited -> 1d");
    repaired.awaitReady();

    TopicResource topic = ready("repair", "retention: {time: 1d}");
    topic.apply("retention: {time: 1d}, mode: Paused").await(Reason.PAUSED);
    kafka.alter(topic.name(), Map.of("retention.ms", "-1"));
    kafka.produce(topic.name(), records(10).age(OLD));

    topic.apply("retention: {time: 1d}").awaitHeld(Hazard.RETENTION_CUT);

    assertUntouched(topic, 10, Map.of("retention.ms", "-1"));
  }

  @Test
  void compactionOverRecordsWithNoKeyIsHeldUntilApproved() {
    TopicResource topic =
        filled("unkeyed", "partitions: 1", records(100).keys(i -> i == 42 ? null : "key-" + i));

    assertThat(topic.apply(COMPACT).awaitHeld(Hazard.UNKEYED_RECORDS))
        .contains("1 record with no key", "partition 0, offset 42", "all 100 records scanned");
    assertUntouched(topic, 100, Map.of());

    topic.approve();
    topic.awaitReady();
    assertThat(kafka.overrides(topic.name())).isEqualTo(Map.of("cleanup.policy", "compact"));
  }

  @Test
  void theSameCompactionMadeDirectlyLosesTheRecords() {
    String name = "hazard-unkeyed-control";
    kafka.create(name, 1, 1, Map.of("segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
    kafka.produce(name, records(1000).age(Duration.ofMinutes(1)));
    kafka.produce(name, records(1).keys(i -> "starts a new segment"));

    kafka.alter(name, Map.of("cleanup.policy", "compact"));

    awaitCount(name, 1);
  }

  @Test
  void compactionOverDistinctKeysGoesThrough() {
    TopicResource topic =
        filled("distinct", "partitions: 3", records(20_000).keys(i -> "key-" + i));

    topic.apply(COMPACT).awaitReady();

    assertUntouched(topic, 20_000, Map.of("cleanup.policy", "compact"));
    assertThat(install.operator().log()).doesNotContain("key-1");
  }

  @Test
  void compactionOverRepeatedKeysIsHeldUntilApproved() {
    TopicResource topic =
        filled("history", "partitions: 2", records(1000).keys(i -> "key-" + i % 250));

    assertThat(topic.apply(COMPACT).awaitHeld(Hazard.HISTORY_LOSS))
        .contains("about 75% of the records");
    assertUntouched(topic, 1000, Map.of());

    topic.approve();
    topic.awaitReady();
  }

  @Test
  void shorterTombstonesAreHeldWhileAGroupLags() {
    TopicResource topic = filled("lag", COMPACT, records(100).keys(i -> "key-" + i));
    kafka.commit("cache", topic.name(), 0, 30);

    assertThat(
            topic
                .apply(COMPACT + ", config: {delete.retention.ms: 1m}")
                .awaitHeld(Hazard.HISTORY_LOSS))
        .contains("group cache lags by about 70");

    kafka.commit("cache", topic.name(), 0, 100);
    topic.awaitReady();
  }

  @Test
  void growthOfAKeyedTopicIsHeldUntilApprovedWhileRetentionStillRises() {
    TopicResource topic =
        filled("remap", "partitions: 3, retention: {time: 1d}", records(100).keys(i -> "key-" + i));

    assertThat(topic.apply("partitions: 4, retention: {time: 2d}").awaitHeld(Hazard.KEY_REMAP))
        .contains("about 75% of the keys");
    assertUntouched(topic, 100, Map.of("retention.ms", "172800000"));
    assertThat(kafka.partitions(topic.name())).isEqualTo(3);

    topic.approve();
    assertThat(topic.awaitReady().partitions()).isEqualTo(4);
  }

  @Test
  void growthOfAnUnkeyedTopicGoesThrough() {
    TopicResource topic = filled("remap-twin", "partitions: 3", records(100));

    assertThat(topic.apply("partitions: 4").awaitReady().partitions()).isEqualTo(4);
  }

  @Test
  void aLowerMinIsrIsHeldUntilApprovedUnlessTheTopicIsEmpty() {
    String durable = "replicationFactor: 3, minInSyncReplicas: 2";
    String fragile = "replicationFactor: 3, minInSyncReplicas: 1";
    ready("durability-twin", durable).apply(fragile).awaitReady();
    TopicResource topic = filled("durability", durable, records(10));

    assertThat(topic.apply(fragile).awaitHeld(Hazard.DURABILITY_LOSS)).contains("from 1 to 0");
    assertUntouched(topic, 10, Map.of("min.insync.replicas", "2"));

    topic.approve();
    topic.awaitReady();
    assertThat(kafka.overrides(topic.name())).isEqualTo(Map.of("min.insync.replicas", "1"));
  }

  @Test
  void adoptionKeepsOverridesUntilTheyArePastedOrApproved() {
    Map<String, String> overrides = Map.of("compression.type", "zstd", "segment.ms", "86400000");
    for (String name : List.of("hazard-adopt-paste", "hazard-adopt-approve")) {
      kafka.create(name, 1, 1, overrides);
      kafka.produce(name, records(10));
    }
    TopicResource pasted = install.topic("hazard-adopt-paste").apply("partitions: 1");
    TopicResource approved = install.topic("hazard-adopt-approve").apply("partitions: 1");

    assertThat(pasted.awaitHeld(Hazard.ADOPTION_REMOVES_CONFIG))
        .contains("  config:\n    compression.type: zstd\n    segment.ms: 1d\n");
    assertThat(pasted.status().owned()).isNull();
    assertUntouched(pasted, 10, overrides);
    assertThat(
            pasted.apply("config: {compression.type: zstd, segment.ms: 1d}").awaitReady().owned())
        .isNotNull();

    approved.awaitHeld(Hazard.ADOPTION_REMOVES_CONFIG);
    approved.approve();
    approved.awaitReady();
    assertThat(kafka.overrides(approved.name())).isEmpty();
  }

  @Test
  void deletingAnUnfinishedTopicIsHeldUntilApproved() {
    TopicResource topic = filled("in-use", "deletionPolicy: Delete", records(100));
    kafka.commit("audit", topic.name(), 0, 40);

    assertThat(topic.remove().awaitHeld(Hazard.TOPIC_IN_USE))
        .contains("group audit has about 60 records left");
    assertUntouched(topic, 100, Map.of());

    topic.approve();
    topic.awaitGone();
    eventually().until(() -> !kafka.exists(topic.name()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void deletingATopicIsHeldWhileAGroupReadsIt(String protocol) {
    if (protocol.equals("consumer")) {
      Needs.kafka4("the consumer group protocol");
    }
    TopicResource topic = filled("reading-" + protocol, "deletionPolicy: Delete", records(10));
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            Bed.shared().brokers().bootstrap(),
            "group.id",
            protocol + "-reader",
            "group.protocol",
            protocol,
            "enable.auto.commit",
            false);
    try (var consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.subscribe(List.of(topic.name()));
      eventually()
          .until(
              () ->
                  consumer.poll(Duration.ofMillis(50)).isEmpty()
                      && !consumer.assignment().isEmpty());

      assertThat(topic.remove().awaitHeld(Hazard.TOPIC_IN_USE))
          .contains(protocol + "-reader is reading it");
    }
    topic.awaitGone();
  }

  @Test
  void aVanishedCompactedTopicIsNotRecreatedUntilApproved() {
    TopicResource topic = ready("state", COMPACT);
    String lostId = topic.status().topicId();

    kafka.delete(topic.name());

    assertThat(topic.awaitHeld(Hazard.STATE_LOST)).contains(lostId);
    topic.assertSettled();
    assertThat(kafka.exists(topic.name())).isFalse();

    topic.approve();
    assertThat(topic.awaitReady().warnings()).anyMatch(warning -> warning.contains(lostId));
  }

  @Test
  void aNamesakeDoesNotComeUnderDeleteUnasked() {
    TopicResource topic = ready("namesake", "deletionPolicy: Delete");
    topic.apply("deletionPolicy: Delete, mode: Paused").await(Reason.PAUSED);
    kafka.delete(topic.name());
    kafka.create(topic.name(), 1, 1);
    kafka.produce(topic.name(), records(10));

    topic.apply("deletionPolicy: Delete").awaitHeld(Hazard.STATE_LOST);
    topic.remove().awaitGone();

    assertThat(kafka.count(topic.name())).isEqualTo(10);
  }

  @Test
  void anApprovedNamesakeIsAdoptedWithItsChanges() {
    TopicResource topic = ready("replaced", COMPACT);
    topic.apply(COMPACT + ", mode: Paused").await(Reason.PAUSED);
    kafka.delete(topic.name());
    String id = kafka.create(topic.name(), 1, 1).toString();

    topic.apply(COMPACT).awaitHeld(Hazard.STATE_LOST);
    topic.approve();

    assertThat(topic.awaitReady().owned().topicId()).isEqualTo(id);
  }

  @Test
  void observeShowsTheHoldThatManageWouldMeet() {
    TopicResource topic = filled("observe", "retention: {time: 30d}", records(10).age(OLD));

    KafkaTopicStatus status =
        topic.apply("retention: {time: 1h}, mode: Observe").awaitStatus(Reason.DRIFTED);

    assertThat(status.pending()).containsExactly("retention.ms 30d -> 1h");
    assertThat(status.held())
        .extracting(KafkaTopicStatus.Held::hazard)
        .containsExactly("RetentionCut");
  }
}

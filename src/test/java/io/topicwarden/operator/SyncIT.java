package io.topicwarden.operator;

import static io.topicwarden.testbed.Install.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.core.plan.Reason;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A spec becomes a topic, and stays one. */
@Execution(ExecutionMode.CONCURRENT)
class SyncIT {
  private final Install install = Install.shared();
  private final Witness kafka = Bed.shared().witness();

  @Test
  void createsTheTopicAndReportsWhatKafkaHas() {
    TopicResource topic =
        install
            .topic("sync-create")
            .apply(
                "topicName: Sync_Create, partitions: 4, replicationFactor: 3, minInSyncReplicas: 2,"
                    + " retention: {time: 30d, size: 50Gi}, config: {compression.type: LZ4}");

    KafkaTopicStatus status = topic.awaitReady();

    eventually().until(() -> kafka.exists("Sync_Create"));
    assertThat(kafka.overrides("Sync_Create"))
        .isEqualTo(
            Map.of(
                "min.insync.replicas", "2",
                "retention.ms", "2592000000",
                "retention.bytes", "53687091200",
                "compression.type", "lz4"));
    assertThat(kafka.replicas("Sync_Create")).hasSize(4).allMatch(replicas -> replicas.size() == 3);
    assertThat(status.topicName()).isEqualTo("Sync_Create");
    assertThat(status.topicId()).isEqualTo(kafka.id("Sync_Create").toString());
    assertThat(status.clusterId()).isEqualTo(Bed.shared().brokers().clusterId());
    assertThat(List.of(status.partitions(), status.replicationFactor())).containsExactly(4, 3);
    assertThat(topic.get().getFinalizers()).isEmpty();
    topic.assertSettled();
  }

  @Test
  void whatWasAppliedServerSideCanBeRemovedAfterAStatusWrite() {
    Needs.realApiServer();
    String manifest =
        "apiVersion: topicwarden.io/v1\nkind: KafkaTopic\nmetadata: {name: sync-applied, %s}\n"
            + "spec: {}\nstatus: {topicId: exported}";
    KubeApi kube = Bed.shared().kube();
    String[] apply = {"apply", "--server-side", "-f", "-"};
    kube.kubectl(manifest.formatted("labels: {tier: gold}, annotations: {note: a}"), apply)
        .orThrow();
    TopicResource topic = install.topic("sync-applied");
    topic.awaitReady();

    kube.kubectl(manifest.formatted(""), apply).orThrow();

    assertThat(topic.status().topicId()).isEqualTo(kafka.id("sync-applied").toString());
    assertThat(topic.get().getMetadata().getLabels()).isEmpty();
    assertThat(topic.get().getMetadata().getAnnotations()).isEmpty();
  }

  @Test
  void anEditSetsRemovesAndGrows() {
    TopicResource topic = install.topic("sync-edit");
    topic
        .apply("partitions: 1, retention: {time: 1d}, config: {compression.type: lz4}")
        .awaitReady();

    topic.apply("partitions: 3, retention: {time: 2d}").awaitReady();

    assertThat(kafka.partitions("sync-edit")).isEqualTo(3);
    assertThat(kafka.overrides("sync-edit")).isEqualTo(Map.of("retention.ms", "172800000"));
    topic.awaitEvent("Normal Updated", "retention.ms 1d -> 2d", "compression.type lz4 -> producer");
    topic.awaitEvent("partitions 1 -> 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a | retention.ms: 6.048e+08            | retention.ms              | 604800000
          b | retention.ms: 315576000000         | retention.ms              | 315576000000
          c | retention.ms: 9223372036854775807  | retention.ms              | 9223372036854775807
          d | min.cleanable.dirty.ratio: 0       | min.cleanable.dirty.ratio | 0.0
          e | cleanup.policy: "delete, compact"  | cleanup.policy            | compact,delete
          f | cleanup.policy: [compact, delete]  | cleanup.policy            | compact,delete
          g | log.retention.hours: 24            | retention.ms              | 86400000
          h | retention.ms: 7d                   | retention.ms              | 604800000
          """)
  void aValueIsExactAndWrittenOnce(String id, String written, String key, String value) {
    TopicResource topic = install.topic("sync-value-" + id);
    topic.apply("keyed: true, config: {" + written + "}").awaitReady();

    topic.assertSettled();
    assertThat(kafka.overrides(topic.name())).isEqualTo(Map.of(key, value));
    assertThat(topic.events()).isEmpty();
  }

  @Test
  void driftIsRepairedWithAnEventAndNoStatusWrite() {
    TopicResource topic = install.topic("sync-drift").apply("retention: {time: 3d}");
    topic.awaitReady();
    String version = topic.version();

    kafka.alter("sync-drift", Map.of("retention.ms", "1000", "compression.type", "gzip"));

    topic.awaitEvent("Warning DriftRepaired", "retention.ms 1s -> 3d", "compression.type gzip");
    assertThat(kafka.overrides("sync-drift")).isEqualTo(Map.of("retention.ms", "259200000"));
    assertThat(topic.version()).isEqualTo(version);
  }

  @Test
  void ignoredKeysAndThrottlesAreNotDrift() {
    Map<String, String> foreign =
        Map.of("segment.jitter.ms", "5", "leader.replication.throttled.replicas", "*");
    kafka.create("sync-ignored", 1, 1, foreign);

    TopicResource topic = install.topic("sync-ignored").apply("ignoreConfig: ['segment.*']");

    topic.awaitReady();
    topic.assertSettled();
    assertThat(kafka.overrides("sync-ignored")).isEqualTo(foreign);
  }

  @Test
  void fewerPartitionsStayRefusedUntilTheSpecIsFixed() {
    TopicResource topic = install.topic("sync-shrink");
    topic.apply("partitions: 3").awaitReady();

    assertThat(topic.apply("partitions: 1").await(Reason.INVALID_SPEC))
        .contains("spec.partitions", "below the 3");
    topic.assertSettled();
    topic.awaitEvent("Warning InvalidSpec");

    topic.apply("partitions: 3").awaitReady();
  }

  @Test
  void oneBadResourceFailsAlone() {
    List<TopicResource> good =
        IntStream.range(0, 99).mapToObj(i -> install.topic("sync-many-" + i)).toList();
    TopicResource bad = install.topic("sync-many-bad");
    TopicResource rejected = install.topic("sync-many-rejected");
    TopicResource spoilt = install.topic("sync-many-spoilt").apply("retention: {time: 3d}");
    spoilt.awaitReady();
    for (String retention : List.of("1d", "2d")) {
      good.subList(0, 50).forEach(topic -> topic.apply("retention: {time: " + retention + "}"));
      bad.apply("config: {retention.ms: {a: " + retention + "}}");
      spoilt.apply("config: {retention.ms: {a: " + retention + "}}");
      rejected.apply("config: {no.such.key: " + retention + "}");
      good.subList(50, 99).forEach(topic -> topic.apply("retention: {time: " + retention + "}"));

      good.forEach(TopicResource::awaitReady);
      assertThat(bad.await(Reason.INVALID_SPEC)).contains("spec.config[retention.ms]", "a map");
      assertThat(spoilt.await(Reason.INVALID_SPEC)).contains("spec.config[retention.ms]", "a map");
      assertThat(rejected.await(Reason.REJECTED)).contains("no.such.key");
    }
    assertThat(kafka.exists("sync-many-bad")).isFalse();
    assertThat(kafka.overrides("sync-many-spoilt")).isEqualTo(Map.of("retention.ms", "259200000"));
    assertThat(kafka.overrides("sync-many-98")).containsEntry("retention.ms", "172800000");
    good.forEach(TopicResource::remove);
  }

  @Test
  void aRefusedEditStillKeepsRecordsLonger() {
    TopicResource topic = install.topic("sync-longer");
    topic.apply("retention: {time: 1d}").awaitReady();

    topic.apply("retention: {time: 2d}, config: {no.such.key: 1}").await(Reason.REJECTED);

    eventually()
        .untilAsserted(
            () ->
                assertThat(kafka.overrides("sync-longer"))
                    .isEqualTo(Map.of("retention.ms", "172800000")));
  }

  @Test
  void observeReportsThePlanAndPausedDoesNotLook() {
    kafka.create("sync-modes", 1, 1, Map.of("retention.ms", "86400000"));
    TopicResource topic = install.topic("sync-modes");

    KafkaTopicStatus observed =
        topic
            .apply("mode: Observe, partitions: 2, retention: {time: 2d}")
            .awaitStatus(Reason.DRIFTED);
    assertThat(observed.pending()).containsExactly("retention.ms 1d -> 2d", "partitions 1 -> 2");
    assertThat(observed.owned()).isNull();
    topic.assertSettled();

    topic.apply("mode: Paused, partitions: 2, retention: {time: 2d}").await(Reason.PAUSED);
    topic.assertSettled();
    assertThat(kafka.overrides("sync-modes")).isEqualTo(Map.of("retention.ms", "86400000"));
    assertThat(kafka.partitions("sync-modes")).isEqualTo(1);
  }

  @Test
  void aTopicDeletedBehindOurBackReturnsWithALastingWarning() {
    TopicResource topic = install.topic("sync-lost");
    String lostId = topic.apply("partitions: 2").awaitReady().topicId();
    eventually().until(() -> kafka.exists("sync-lost"));

    kafka.delete("sync-lost");

    topic.awaitEvent("Warning TopicLost", lostId);
    KafkaTopicStatus status = topic.apply("partitions: 3").awaitReady();
    assertThat(status.topicId()).isNotEqualTo(lostId);
    assertThat(status.warnings()).anyMatch(warning -> warning.contains(lostId));
  }

  @Test
  void aLoweredMessageLimitStaysInTheWarnings() {
    TopicResource topic = install.topic("sync-smaller");
    topic.apply("config: {max.message.bytes: 2Mi}").awaitReady();

    assertThat(topic.apply("config: {max.message.bytes: 1Mi}").awaitReady().warnings())
        .anyMatch(warning -> warning.contains("lowered from 2Mi to 1Mi"));
  }

  @Test
  void aSpecEditRacingAStatusWriteIsNeverSwallowed() {
    TopicResource topic = install.topic("sync-race");
    for (int burst = 0; burst < 5; burst++) {
      int last = 0;
      for (int edit = 1; edit <= 10; edit++) {
        last = burst * 10 + edit;
        topic.apply("retention: {time: " + last + "d}");
      }
      topic.awaitReady();
      String expected = Long.toString(Duration.ofDays(last).toMillis());
      eventually()
          .untilAsserted(
              () ->
                  assertThat(kafka.overrides("sync-race")).containsEntry("retention.ms", expected));
    }
  }

  @Test
  void aResourceRemovedAndAddedAtOnceIsStillReconciled() {
    TopicResource topic = install.topic("sync-again");
    for (int days = 1; days <= 10; days++) {
      topic.apply("retention: {time: " + days + "d}").awaitReady();
      topic.remove();
    }
    assertThat(kafka.overrides("sync-again")).containsEntry("retention.ms", "864000000");
  }
}

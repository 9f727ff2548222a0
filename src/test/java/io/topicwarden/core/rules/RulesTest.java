package io.topicwarden.core.rules;

import static io.topicwarden.core.Given.desired;
import static io.topicwarden.core.Given.pairs;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.Question;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Problem;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule and warning beside its harmless twin, judged by the planner on effective values. */
class RulesTest {

  /** A live topic has 3 partitions and 2 replicas; with no overrides given, it does not exist. */
  private static Review review(String spec, String overrides, String brokerConfig) {
    Cluster cluster = Given.cluster(3, pairs(brokerConfig));
    ObservedTopic live =
        overrides == null ? null : Given.live(cluster, Given.TOPIC_ID, 3, 2, pairs(overrides));
    Situation situation =
        Given.situation(desired(spec), live, cluster, Policy.NONE, Memory.NONE, Given.NOW);
    Evidence evidence =
        Evidence.NONE
            .with(new Question.Fallbacks(), cluster)
            .with(new Question.Offsets(), new Answers.Extent(Map.of(), Map.of()));
    return Planner.plan(situation, evidence).review();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          replicationFactor: 2, minInSyncReplicas: 3          |    |                       | spec.minInSyncReplicas: min.insync.replicas 3 is above the replication factor 2
          replicationFactor: 2, minInSyncReplicas: 2          |    |                       |
          replicationFactor: 2, config: {min.insync.replicas: 3} | |                       | spec.config[min.insync.replicas]:
          replicationFactor: 1                                |    | min.insync.replicas=2 | min.insync.replicas 2 (not from this spec) is above
          replicationFactor: 1, minInSyncReplicas: 1          |    | min.insync.replicas=2 |
          minInSyncReplicas: 2                                |    |                       | above the replication factor 1
          minInSyncReplicas: 2                                |    | default.replication.factor=3 |
          minInSyncReplicas: 3                                | `` |                       | above the replication factor 2
          minInSyncReplicas: 3, replicationFactor: 3          | `` |                       |
          partitions: 3                                       | min.insync.replicas=1 | min.insync.replicas=3 | 3 (not from this spec) is above
          cleanupPolicy: compact                              |    |                       | spec.keyed: cleanup.policy compact needs keys
          cleanupPolicy: compact, keyed: false                |    |                       | spec.keyed:
          cleanupPolicy: compact, keyed: true                 |    |                       |
          config: {cleanup.policy: "delete,compact"}          |    |                       | spec.keyed:
          partitions: 1                                       |    | log.cleanup.policy=compact | compact (not from this spec) needs keys
          partitions: 2                                       | `` |                       | spec.partitions: 2 is below the 3
          partitions: 3                                       | `` |                       |
          config: {min.compaction.lag.ms: 2h, max.compaction.lag.ms: 1h} | |               | min.compaction.lag.ms 2h is above max.compaction.lag.ms 1h
          config: {min.compaction.lag.ms: 1h, max.compaction.lag.ms: 1h} | |               |
          cleanupPolicy: compact, keyed: true, config: {remote.storage.enable: true} | |   | cannot tier a compacted topic
          config: {remote.storage.enable: true}               |    |                       |
          partitions: 3                                       | remote.storage.enable=true | | only by deleting the remote data
          config: {remote.storage.enable: true}               | remote.storage.enable=true | |
          config: {remote.log.delete.on.disable: true}        | remote.storage.enable=true | |
          config: {remote.storage.enable: true, local.retention.ms: 8d}  | |               | local.retention.ms 8d is above retention.ms 7d
          config: {remote.storage.enable: true, local.retention.ms: -1}  | |               | local.retention.ms unlimited is above
          config: {remote.storage.enable: true, local.retention.ms: 7d}  | |               |
          config: {remote.storage.enable: true, local.retention.ms: 0}   | |               |
          config: {local.retention.ms: 8d}                    |    |                       |
          config: {remote.storage.enable: true, local.retention.bytes: 1Gi} | |            |
          retention: {size: 0B}, config: {remote.storage.enable: true, local.retention.bytes: 1Gi} | | | local.retention.bytes 1Gi is above
          config: {remote.storage.enable: true, remote.log.copy.disable: true, local.retention.ms: 1d} | | | while nothing is copied
          config: {remote.storage.enable: true, remote.log.copy.disable: true, local.retention.ms: 7d} | | |
          """)
  void rules(String spec, String overrides, String brokerConfig, String error) {
    assertOnly(review(spec, overrides, brokerConfig).errors(), error);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          minInSyncReplicas: 2                                      | `` | equals the replication factor
          minInSyncReplicas: 2, replicationFactor: 3                | `` |
          replicationFactor: 1                                      |    | a single replica
          config: {unclean.leader.election.enable: true}            | `` | unclean election
          cleanupPolicy: compact, keyed: true, retention: {time: 1d} | `` | spec.retention.time: retention has no effect
          cleanupPolicy: compact, keyed: true, retention: {size: 0B} | `` | spec.retention.size: retention has no effect
          cleanupPolicy: compact, keyed: true, retention: unlimited | `` |
          cleanupPolicy: "compact,delete", keyed: true, retention: {time: 1d} | `` |
          retention: {time: 59m}, segment: {time: 1h}               | `` | 59m is under an hour
          retention: {time: 1h}, segment: {time: 10h}               | `` |
          retention: {time: 1h}, segment: {time: 11h}               | `` | segment.ms 11h is far above retention.ms 1h
          retention: {size: 0B}                                     | `` | 0 deletes every record
          cleanupPolicy: compact, keyed: true, config: {max.compaction.lag.ms: 1h} | `` | far above max.compaction.lag.ms 1h
          cleanupPolicy: compact, keyed: true, segment: {time: 10h}, config: {max.compaction.lag.ms: 1h} | `` |
          config: {max.compaction.lag.ms: 1h}                       | `` |
          config: {max.message.bytes: 1Mi}                          | max.message.bytes=2097152 | lowered from 2Mi to 1Mi
          config: {max.message.bytes: 2Mi}                          | max.message.bytes=2097152 |
          retention: {time: 1d}, ignoreConfig: [retention.*]        | `` | spec.retention.time: ignoreConfig matches it
          approvals: [yes please]                                   | `` | spec.approvals[0]: this approves nothing
          """)
  void warnings(String spec, String overrides, String warning) {
    Review review = review(spec, overrides, null);

    assertThat(review.errors()).isEmpty();
    assertOnly(review.warnings(), warning);
    assertThat(review.warnings().stream().anyMatch(w -> Cautions.isAboutAChange(w.toString())))
        .isEqualTo(warning != null && warning.contains("lowered"));
  }

  @Test
  void allViolationsAreReportedTogether() {
    Review review =
        Review.offline(
            desired(
                "replicationFactor: 1, minInSyncReplicas: 2, cleanupPolicy: compact, retention:"
                    + " {time: 7}"),
            Policy.NONE);

    assertThat(review.errors())
        .extracting(Problem::field)
        .containsExactly("spec.retention.time", "spec.minInSyncReplicas", "spec.keyed");
    assertThat(review.refusal().orElseThrow().reason()).isEqualTo(Reason.INVALID_SPEC);
  }

  @Test
  void offlineNothingIsAssumedOfTheBrokers() {
    Review review =
        Review.offline(
            desired(
                "minInSyncReplicas: 2, config: {remote.storage.enable: true, local.retention.ms:"
                    + " 90d}"),
            Policy.NONE);

    assertThat(review.refusal()).isEmpty();
    assertThat(review.warnings()).isEmpty();
  }

  @Test
  void offlineAProtectedNameIsOnlyAWarning() {
    Review review = Review.offline(desired("topicName: _schemas"), Policy.NONE);

    assertThat(review.refusal()).isEmpty();
    assertOnly(review.warnings(), "_schemas is protected");
  }

  private static void assertOnly(List<Problem> problems, String expected) {
    if (expected == null) {
      assertThat(problems).isEmpty();
    } else {
      assertThat(problems).singleElement().asString().contains(expected);
    }
  }
}

package io.topicwarden.operator.policy;

import static io.topicwarden.testbed.Install.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.Condition;
import io.topicwarden.api.TopicPolicyStatus;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.policy.Citation;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.Tenant;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Policies, as the reconciler enforces them with no webhook. */
@Execution(ExecutionMode.CONCURRENT)
class PolicyIT {
  private static final String MONTH_AT_MOST = "limits: [{setting: retention.time, max: 30d}]";

  private final Install install = Install.shared();
  private final Witness kafka = Bed.shared().witness();

  @Test
  void defaultsAreGivenAtCreationAndOutliveThePolicy() {
    try (Tenant team = new Tenant(install, "pol-defaults")) {
      TopicResource earlier = team.topic("earlier").apply("");
      earlier.awaitReady();
      String version = earlier.version();
      team.policy("defaults: {partitions: 3, replicationFactor: 2, retention: {time: 2d}}");

      TopicResource topic = team.topic("new").apply("");
      assertThat(topic.awaitReady().partitions()).isEqualTo(3);
      assertThat(topic.status().replicationFactor()).isEqualTo(2);
      team.policy("defaults: {partitions: 5, retention: {time: 9d}}");
      team.removePolicy();

      topic.assertSettled();
      assertThat(kafka.overrides(topic.name())).isEqualTo(Map.of("retention.ms", "172800000"));
      assertThat(kafka.overrides(earlier.name())).isEmpty();
      assertThat(earlier.version()).isEqualTo(version);
    }
  }

  @Test
  void aRollOutGoesThroughTheHazards() {
    try (Tenant team = new Tenant(install, "pol-rollout")) {
      TopicResource empty = team.topic("empty").apply("");
      TopicResource full = team.topic("full").apply("");
      empty.awaitReady();
      full.awaitReady();
      kafka.produce(full.name(), Witness.records(10).age(Duration.ofDays(3)));

      team.policy("defaults: {retention: {time: 1d}, rollOut: true}");

      full.awaitHeld(Hazard.RETENTION_CUT);
      eventually().until(() -> kafka.overrides(empty.name()).containsValue("86400000"));
      team.policy(
          "defaults: {retention: {time: 1d}, rollOut: true}, hazards: {RetentionCut: Deny}");
      full.await(Reason.POLICY_VIOLATION);
      assertThat(kafka.overrides(full.name())).isEmpty();
      team.policy(
          "defaults: {retention: {time: 1d}, rollOut: true}, hazards: {RetentionCut: Allow}");
      full.awaitReady();
      assertThat(kafka.overrides(full.name())).containsEntry("retention.ms", "86400000");
    }
  }

  @Test
  void noSpellingOmissionOrIgnoredKeyEscapesALimit() {
    try (Tenant team = new Tenant(install, "pol-escape")) {
      team.policy(
          "defaults: {retention: {time: 1d}}, limits: [{setting: retention.time, max: 2d}]");
      List<String> specs =
          List.of(
              "config: {log.retention.hours: 49}",
              "retention: unlimited",
              "ignoreConfig: ['retention.*'], retention: {time: 1d}",
              "config: {cleanup.policy: ''}");

      for (int i = 0; i < specs.size(); i++) {
        TopicResource topic = team.topic("t" + i).apply(specs.get(i));
        assertThat(topic.await(Reason.POLICY_VIOLATION))
            .contains("must be at most 2d", "TopicPolicy pol-escape");
        assertThat(kafka.exists(topic.name())).isFalse();
      }

      team.removePolicy();
      team.topic("t0").awaitReady();
    }
  }

  @Test
  void aCaughtTopicIsReportedRepairedAndMayOnlyGetBetter() {
    try (Tenant team = new Tenant(install, "pol-caught")) {
      TopicResource fine = team.topic("fine").apply("retention: {time: 1d}");
      TopicResource topic = team.topic("long").apply("retention: {time: 90d}");
      fine.awaitReady();
      topic.awaitReady();
      String version = fine.version();

      team.policy(MONTH_AT_MOST);

      eventually().until(() -> Long.valueOf(1).equals(team.status().violating()));
      assertThat(team.status().matching()).isEqualTo(2);
      assertThat(team.status().violators()).containsExactly("pol-caught/pol-caught.long");
      assertThat(topic.awaitReady().warnings()).anyMatch(line -> line.contains("is 90d"));
      assertThat(fine.version()).isEqualTo(version);

      // Drift takes it inside the limit, and would delete its records.
      kafka.alter(topic.name(), Map.of("retention.ms", "3600000"));
      topic.awaitEvent("DriftRepaired", "1h -> 90d");

      topic.apply("retention: {time: 91d}").await(Reason.POLICY_VIOLATION);
      assertThat(kafka.overrides(topic.name())).containsEntry("retention.ms", "7776000000");
      topic.apply("retention: {time: 60d}, partitions: 2").awaitReady();
      assertThat(topic.apply("retention: {time: 30d}").awaitReady().warnings())
          .noneMatch(Citation.TOLERATED::isIn);
      eventually().until(() -> team.status().violating() == 0);
    }
  }

  @Test
  void aBrokenPolicySaysSoAndLiftsNothing() {
    try (Tenant team = new Tenant(install, "pol-broken")) {
      team.policy(MONTH_AT_MOST);
      TopicResource topic = team.topic("old").apply("retention: {time: 1d}");
      topic.awaitReady();

      TopicPolicyStatus status = team.policy("limits: [{setting: retention.time, max: 30dd}]");

      assertThat(Condition.find(status.conditions(), "Stalled").orElseThrow().message())
          .contains("spec.limits[0]", "30dd");
      TopicResource fresh = team.topic("new").apply("");
      assertThat(fresh.await(Reason.POLICY_VIOLATION)).contains("cannot be read");
      topic.apply("retention: {time: 1d}, segment: {time: 2h}").awaitReady();
      topic.apply("retention: {time: 90d}").await(Reason.POLICY_VIOLATION);
      assertThat(kafka.overrides(topic.name())).containsEntry("retention.ms", "86400000");
      team.policy(MONTH_AT_MOST);
      fresh.awaitReady();
    }
  }

  @Test
  void forbiddenAdoptionAndDeleteTouchNothing() {
    try (Tenant team = new Tenant(install, "pol-forbid")) {
      TopicResource doomed = team.topic("doomed").apply("deletionPolicy: Delete");
      doomed.awaitReady();
      kafka.create("pol-forbid.theirs", 1, 1);

      team.policy("allowAdoption: false, allowDelete: false");

      assertThat(team.topic("theirs").apply("partitions: 2").await(Reason.POLICY_VIOLATION))
          .contains("adoption is not allowed");
      assertThat(kafka.partitions("pol-forbid.theirs")).isEqualTo(1);
      TopicResource own = team.topic("own").apply("");
      own.awaitReady();
      assertThat(own.apply("deletionPolicy: Delete").await(Reason.POLICY_VIOLATION))
          .contains("Delete is not allowed");
      doomed.remove().awaitGone();
      assertThat(kafka.exists(doomed.name())).isTrue();
    }
  }

  @Test
  void aTakeoverFromAnotherNamespaceWaitsForLeave() {
    try (Tenant first = new Tenant(install, "pol-giver");
        Tenant second = new Tenant(install, "pol-taker")) {
      TopicResource owner = first.topic("t").apply("");
      owner.awaitReady();
      TopicResource heir = second.topic("t").apply("topicName: " + owner.name());
      heir.await(Reason.CONFLICT);
      owner.remove().awaitGone();
      eventually().until(() -> heir.await(Reason.CONFLICT).contains("only where a TopicPolicy"));

      second.policy("allowTakeover: true");

      heir.awaitReady();
    }
  }
}

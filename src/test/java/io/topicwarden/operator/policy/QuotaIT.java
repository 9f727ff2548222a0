package io.topicwarden.operator.policy;

import static io.topicwarden.testbed.Install.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.Tenant;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Quotas under bursts, restarts and removals. */
@Isolated // It restarts the shared operator.
class QuotaIT {
  private final Install install = Install.shared();
  private final Witness kafka = Bed.shared().witness();

  @Test
  void aBurstGetsExactlyTheQuotaAndTheOldestThatWaitsGetsAFreedPlace() {
    try (Tenant team = new Tenant(install, "quota-burst")) {
      team.policy("quota: {topics: 5}");

      IntStream.range(10, 50).parallel().forEach(i -> team.topic("t" + i).apply(""));

      List<String> admitted = awaitAdmitted(team, 5);
      assertThat(team.topics().stream().map(KafkaTopic::name).filter(kafka::exists))
          .containsExactlyElementsOf(admitted);

      List<String> versions = versions(team);
      install.restart();
      team.policy("quota: {topics: 5}, priority: 1");
      Install.throughout(() -> assertThat(versions(team)).isEqualTo(versions));

      KafkaTopic oldest =
          team.topics().stream()
              .filter(topic -> !admitted.contains(topic.name()))
              .min(
                  Comparator.comparing(
                      topic -> topic.getMetadata().getCreationTimestamp() + topic.name()))
              .orElseThrow();
      install.topic("quota-burst", admitted.get(0)).remove().awaitGone();
      assertThat(awaitAdmitted(team, 5)).contains(oldest.name());

      team.policy("quota: {topics: 2}");
      eventually().until(() -> List.of("quota-burst").equals(team.status().overQuota()));
      awaitAdmitted(team, 5);
    }
  }

  @Test
  void partitionsCountWhetherDeclaredDefaultedOrAdded() {
    try (Tenant team = new Tenant(install, "quota-parts")) {
      team.policy("quota: {partitions: 10}, defaults: {partitions: 4}");
      TopicResource first = team.topic("a").apply("");
      first.awaitReady();

      TopicResource large = team.topic("b").apply("partitions: 7");
      assertThat(large.await(Reason.POLICY_VIOLATION)).contains("quota of 10 partitions");
      team.topic("c").apply("partitions: 5").awaitReady();
      first.apply("partitions: 6").await(Reason.POLICY_VIOLATION);
      assertThat(kafka.partitions(first.name())).isEqualTo(4);

      team.topic("c").remove();
      assertThat(first.awaitReady().partitions()).isEqualTo(6);
      large.await(Reason.POLICY_VIOLATION);
    }
  }

  private static List<String> awaitAdmitted(Tenant team, int count) {
    eventually()
        .untilAsserted(
            () -> {
              List<Reason> reasons =
                  team.topics().stream().map(t -> t.reason().orElse(null)).toList();
              assertThat(reasons).containsOnly(Reason.IN_SYNC, Reason.POLICY_VIOLATION);
              assertThat(Collections.frequency(reasons, Reason.IN_SYNC)).isEqualTo(count);
            });
    return team.topics().stream()
        .filter(topic -> topic.reason().equals(Optional.of(Reason.IN_SYNC)))
        .map(KafkaTopic::name)
        .toList();
  }

  private static List<String> versions(Tenant team) {
    return team.topics().stream().map(t -> t.getMetadata().getResourceVersion()).toList();
  }
}

package io.topicwarden.core.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Approval;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.testbed.TopicResource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded histories of edits, writes, outside changes and crashes, against a topic in memory. */
class ModelTest {
  private static final List<String> TIMES = List.of("3600000", "86400000", "2592000000", "-1");
  private static final List<String> POLICIES = List.of("delete", "compact", "compact,delete");

  private final List<String> history = new ArrayList<>();
  private Random random;
  private ModelTopic topic;
  private Instant now;
  private Memory memory;
  private String spec;
  private List<String> approvals;
  private Set<Approval> used;
  private int approvedLosses;
  private int holds;

  private void begin(long seed) {
    history.clear();
    history.add("seed " + seed);
    random = new Random(seed);
    topic = new ModelTopic(anyCluster());
    now = Given.NOW;
    memory = Memory.NONE;
    spec = anySpec();
    approvals = new ArrayList<>();
    used = new HashSet<>();
  }

  @Test
  void afterAnyPlanIsAppliedNothingIsLeftToDo() {
    int reachedTheSpec = 0;
    for (long seed = 0; seed < 1000; seed++) {
      begin(seed);
      if (random.nextInt(4) > 0) {
        topic.apply(new Change.Create(1 + random.nextInt(3), 1 + random.nextInt(3), Map.of()));
        IntStream.range(0, 4).forEach(i -> changeOutside());
      }
      Plan plan = plan(Policy.NONE);
      for (int step = 0; step < 2 && !plan.changes().isEmpty(); step++) {
        plan.changes().forEach(topic::apply);
        plan = plan(Policy.NONE);
      }
      assertThat(plan.changes()).as("%s: %s", history, spec).isEmpty();
      if (plan.isInSync()) {
        reachedTheSpec++;
        assertThat(plan.waiting()).isEmpty();
        assertThat(topic.overrides).isEqualTo(Given.desired(spec).settings().values());
      } else {
        assertThat(plan.standing().reason()).isEqualTo(Reason.INVALID_SPEC);
      }
    }
    assertThat(reachedTheSpec).isGreaterThan(600);
  }

  @Test
  void noRecordIsLostThatNeitherTheRetentionInForceNorAnApprovalCovers() {
    LongStream.range(0, 300).forEach(seed -> live(seed, Policy.NONE));

    assertThat(holds).isGreaterThan(500);
    assertThat(approvedLosses).isGreaterThan(50);
  }

  @ParameterizedTest
  @EnumSource(names = {"RETENTION_CUT", "UNKEYED_RECORDS", "HISTORY_LOSS"})
  void theModelNoticesAGuardThatIsSwitchedOff(Hazard off) {
    Policy careless =
        new Policy() {
          @Override
          public Hazard.Handling handling(Hazard hazard) {
            return hazard == off ? Hazard.Handling.ALLOW : Hazard.Handling.HOLD;
          }
        };

    assertThatThrownBy(() -> LongStream.range(0, 300).forEach(seed -> live(seed, careless)))
        .hasMessageContaining("lost without approval");
  }

  private void live(long seed, Policy policy) {
    begin(seed);
    for (int step = 0; step < 60; step++) {
      switch (random.nextInt(10)) {
        case 0, 1 -> spec = anySpec();
        case 2, 3, 4 -> write();
        case 5 -> changeOutside();
        case 6 -> now = now.plus(Duration.ofHours(random.nextInt(48)));
        case 7 -> topic.cluster = anyCluster();
        case 8 -> denySomeEvidence();
        default -> reinstall();
      }
      topic.records.removeAll(doomed());
      reconcile(policy);
    }
  }

  /** As the operator does it, with a crash possible between any two steps. */
  private void reconcile(Policy policy) {
    for (int round = 0; round < 3; round++) {
      Situation situation = situation(policy);
      Plan plan = topic.plan(situation, Planner::plan);
      history.add(spec + " on " + topic.overrides + " -> " + plan.changes());
      holds += plan.holds().size();
      if (random.nextInt(3) == 0) {
        plan.holds().forEach(hold -> approvals.add(hold.offer().toString()));
      }
      if (plan.isInSync() && !crashes()) {
        ObservedTopic live = situation.live();
        memory =
            memory
                .owning("cluster-id", live, plan.defaults())
                .withSpent(situation.approvals().spentAfter(List.of(), live.state()));
      }
      if (plan.changes().isEmpty() || crashes()) {
        return;
      }
      memory = memory.withSpent(situation.approvals().spentAfter(plan.spends(), null));
      if (crashes()) {
        return;
      }
      plan.changes().forEach(topic::apply);
      checkLosses(plan);
    }
  }

  private void checkLosses(Plan plan) {
    Set<ModelTopic.Stored> lost = doomed();
    Set<Hazard> approved = plan.spends().stream().map(Approval::hazard).collect(toSet());
    for (Approval approval : plan.spends()) {
      assertThat(used.add(approval)).as("used once: %s in %s", approval, history).isTrue();
      assertThat(approval.until()).isAfter(now);
    }
    for (ModelTopic.Stored record : lost) {
      Hazard compaction = record.key() == null ? Hazard.UNKEYED_RECORDS : Hazard.HISTORY_LOSS;
      assertThat(approved)
          .as("%s lost without approval in %s", record, history)
          .containsAnyOf(Hazard.RETENTION_CUT, compaction);
    }
    approvedLosses += lost.isEmpty() ? 0 : 1;
    topic.records.removeAll(lost);
  }

  /** Any broker may come to lead the partition. */
  private Set<ModelTopic.Stored> doomed() {
    return topic.cluster.brokers().stream()
        .flatMap(b -> topic.doomed(b, now).stream())
        .collect(toSet());
  }

  private boolean crashes() {
    return random.nextInt(10) == 0;
  }

  /** The resource is removed and applied again, with no status and its approvals tidied away. */
  private void reinstall() {
    memory = Memory.NONE;
    approvals.clear();
    used.clear();
  }

  private void write() {
    for (int i = random.nextInt(5); topic.id != null && i > 0; i--) {
      String key = random.nextInt(6) == 0 ? null : "key-" + random.nextInt(30);
      Duration age = Duration.ofHours(pick(List.of(-5, 0, 0, 2, 48, 24 * 20, 24 * 90)));
      topic.write(key, key != null && random.nextInt(20) == 0, now.minus(age));
    }
  }

  private void changeOutside() {
    Map.Entry<String, List<String>> key =
        pick(
            List.of(
                Map.entry("retention.ms", TIMES),
                Map.entry("retention.bytes", List.of("-1", "500")),
                Map.entry("cleanup.policy", POLICIES),
                Map.entry("compression.type", List.of("gzip"))));
    topic.overrides.compute(
        key.getKey(), (k, old) -> random.nextInt(4) == 0 ? null : pick(key.getValue()));
  }

  private void denySomeEvidence() {
    topic.denied.clear();
    if (random.nextBoolean()) {
      topic.denied.add(pick(List.of("Offsets", "Bytes", "Groups", "Fallbacks", "Keys", "Ages")));
    }
  }

  private Cluster anyCluster() {
    List<Map<String, String>> configs =
        List.of(
            Map.of(),
            Map.of("log.retention.hours", "2"),
            Map.of("log.retention.ms", "-1"),
            Map.of("log.retention.bytes", "300"));
    Map<String, String> usual = pick(configs);
    Map<String, String> odd = random.nextInt(3) == 0 ? pick(configs) : usual;
    return Cluster.of(
        "cluster-id",
        List.of(Given.broker(1, usual), Given.broker(2, odd), Given.broker(3, usual)));
  }

  private String anySpec() {
    return Stream.of(
            "keyed: true",
            maybe("config: {retention.ms: " + pick(TIMES) + "}"),
            maybe("retention: {size: " + pick(List.of("unlimited", "400B", "1Mi")) + "}"),
            maybe("cleanupPolicy: '" + pick(POLICIES) + "'"),
            maybe("partitions: " + pick(List.of(3, 3, 3, 4))),
            maybe("replicationFactor: " + pick(List.of(2, 3))),
            maybe("minInSyncReplicas: " + pick(List.of(1, 2))))
        .filter(field -> !field.isEmpty())
        .collect(joining(", "));
  }

  private String maybe(String field) {
    return random.nextBoolean() ? field : "";
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Plan plan(Policy policy) {
    return topic.plan(situation(policy), Planner::plan);
  }

  private Situation situation(Policy policy) {
    DesiredTopic desired = Given.desired(spec + ", " + TopicResource.approvals(approvals));
    return Given.situation(desired, topic.observe(), topic.cluster, policy, memory, now);
  }
}

package io.topicwarden.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.NoEvidence;
import io.topicwarden.core.hazards.Question;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Sighting;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the operator asks of a plan once it has carried it out. */
class AfterAPlanTest {
  private static final Cluster CLUSTER = Given.cluster(3, Map.of());

  private static ObservedTopic live(String id, String overrides) {
    return Given.live(CLUSTER, id, 3, 2, Given.pairs(overrides));
  }

  private static Situation situation(
      String spec, ObservedTopic live, Policy policy, Memory memory) {
    return Given.situation(Given.desired(spec), live, CLUSTER, policy, memory, Given.NOW);
  }

  @Test
  void aReadBackShowsWhichChangesWereMade() {
    ObservedTopic live = live("id", "retention.ms=1000");
    List<Change> made =
        List.of(
            new Change.Configure("retention.ms", "5", "1000", null),
            new Change.Configure("segment.ms", "5", null, null),
            new Change.AddPartitions(1, 3),
            new Change.Replicate(1, 3));
    List<Change> unmade =
        List.of(
            new Change.Configure("retention.ms", "1000", "2000", null),
            new Change.Configure("retention.ms", "1000", null, null),
            new Change.AddPartitions(3, 4));

    assertThat(made).allMatch(change -> change.showsIn(live));
    assertThat(unmade).noneMatch(change -> change.showsIn(live));
    assertThat(Change.describeAll(unmade))
        .isEqualTo("retention.ms 1s -> 2s; retention.ms 1s -> inherited; partitions 3 -> 4");
  }

  @Test
  void aLostTopicIsRememberedForAsLongAsItsSuccessorIsOwned() {
    Memory first = Memory.NONE.owning("cluster", live("first", ""), Map.of());
    Memory again = first.owning("cluster", live("first", "cleanup.policy=compact"), Map.of());
    Memory second = again.owning("cluster", live("second", ""), Map.of());

    assertThat(again.topic())
        .isEqualTo(new Memory.Owned("cluster", "first", 3, 2, true, Map.of(), null));
    assertThat(second.topic().lostId()).isEqualTo("first");
    assertThat(second.owning("cluster", live("second", ""), Map.of())).isEqualTo(second);
  }

  @Test
  void whenKafkaRefusesAPlanWhatKeepsRecordsLongerIsLeft() {
    ObservedTopic live = live("id", "retention.ms=1000");
    Memory owned = Memory.NONE.owning("cluster", live, Map.of());
    Situation situation =
        situation("retention: {time: 1d}, config: {no.such.key: 1}", live, Policy.NONE, owned);
    Plan plan = Planner.plan(situation, Evidence.NONE);
    Plan refused = plan.unmade(Reason.REJECTED.because("no such key"));

    assertThat(List.of(plan.isInSync(), refused.isInSync())).containsOnly(false);
    assertThat(List.of(plan.standing().isStalled(), refused.standing().isStalled()))
        .containsExactly(false, true);
    assertThat(refused.pending()).hasSize(2).isEqualTo(plan.changes());
    assertThat(Change.describeAll(KeepsLonger.among(situation, refused.pending())))
        .isEqualTo("retention.ms 1s -> 1d");
    assertThat(
            Planner.plan(
                    situation("retention: {time: 1s}", live, Policy.NONE, owned), Evidence.NONE)
                .isInSync())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"true, 1s, false", "true, 1d, true", "false, 1s, true"})
  void aCreateThatWasBegunAccountsOnlyForAnIdenticalTopic(
      boolean begun, String retention, boolean adopts) {
    Policy noAdoption =
        new Policy() {
          @Override
          public Judgement judge(Subject topic, boolean adopting) {
            return adopting
                ? new Judgement(List.of(new Problem("spec", "adoption")), List.of())
                : Judgement.CLEAN;
          }
        };
    Situation situation =
        situation(
            "retention: {time: " + retention + "}",
            live("id", "retention.ms=1000"),
            noAdoption,
            Memory.NONE.withCreating(begun));

    assertThat(Planner.plan(situation, Evidence.NONE).standing().reason())
        .isEqualTo(adopts ? Reason.POLICY_VIOLATION : Reason.IN_SYNC);
  }

  @Test
  void onlyScansAreKeptForAHoldsNextCheck() throws NoEvidence {
    Answers.AgeScan ages = new Answers.AgeScan(1, true, 5, Map.of(0, 1L));
    Evidence all =
        Evidence.NONE
            .with(new Question.Offsets(), new Answers.Extent(Map.of(0, 7L), Map.of(0, 9L)))
            .with(new Question.Ages(1), ages);
    Evidence scans = all.only(Question::readsRecords);

    assertThat(all.knownStarts()).isEqualTo(Map.of(0, 7L));
    assertThat(all.extent().span()).isEqualTo(2);
    assertThat(scans.knownStarts()).isEmpty();
    assertThat(scans.get(new Question.Ages(1))).isEqualTo(ages);
    assertThat(List.of(scans.isEmpty(), scans.only(question -> false).isEmpty()))
        .containsExactly(false, true);
    assertThat(List.<Question<?>>of(new Question.Keys(), new Question.AnyKey()))
        .allMatch(Question::readsRecords);
  }

  @ParameterizedTest
  @EnumSource
  void aReasonIsReadBackFromAStatus(Reason reason) {
    assertThat(Reason.named(reason.toString())).contains(reason);
  }

  @Test
  void aDriftScanTellsTopicsApartByAllThatASpecCanSay() {
    ObservedTopic topic = live("id", "retention.ms=1000");

    assertThat(Sighting.of(topic))
        .isEqualTo(new Sighting("id", 3, 2, 2, Map.of("retention.ms", "1000")));
    assertThat(Sighting.of(null)).isNotNull().isNotEqualTo(Sighting.of(topic));
  }
}

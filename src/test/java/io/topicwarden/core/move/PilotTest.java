package io.topicwarden.core.move;

import static io.topicwarden.core.topic.ConfigKeys.FOLLOWER_THROTTLE;
import static io.topicwarden.core.topic.ConfigKeys.LEADER_THROTTLE;
import static io.topicwarden.core.topic.ConfigKeys.MIN_ISR;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.move.MoveStep.Intent;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PilotTest {
  private static final List<Broker> BROKERS = Given.cluster(5, Map.of()).brokers();

  private ModelKafka kafka;
  private Move move;

  /** Crashes strike between any two calls, and the record is all that outlives one. */
  @ParameterizedTest
  @CsvSource({"0, false", "0, true", "1, false", "1, true", "3, false", "3, true"})
  void throughCrashesAndStaleReadsWritesGoOnAndNothingIsLeftBehind(int lag, boolean stops) {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed * 7919L);
      String as = "seed " + seed;
      List<List<Integer>> before =
          IntStream.range(0, 1 + random.nextInt(6)).mapToObj(p -> someBrokers(random)).toList();
      int factor = 1 + random.nextInt(4);
      int cap = 1 + random.nextInt(3);
      begin(before, factor);
      kafka.overrides.putAll(
          Given.pairs(
              List.of("", MIN_ISR + "=3", LEADER_THROTTLE + "=0:1,9:9", FOLLOWER_THROTTLE + "=*")
                  .get(seed % 4)));
      Map<String, String> overrides = Map.copyOf(kafka.overrides);
      List<ObservedTopic> history = new ArrayList<>();
      int stopAt = stops ? random.nextInt(8) : Integer.MAX_VALUE;

      for (int round = 0; ; round++) {
        assertThat(round).as(as).isLessThan(300);
        history.add(kafka.read());
        ObservedTopic seen =
            kafka.readThrough(history.get(Math.max(0, round - random.nextInt(lag + 1))));
        MoveStep step = step(seen, round < stopAt ? Intent.GO : Intent.STOP, cap - moving());
        int crashAfter = random.nextInt(12);
        List<Runnable> calls = calls(step);
        for (Runnable call : calls.subList(0, Math.min(crashAfter, calls.size()))) {
          call.run();
          assertThat(kafka.takesWrites()).as("%s: %s", as, step).isTrue();
          assertThat(moving()).as(as).isLessThanOrEqualTo(cap);
        }
        if (crashAfter < calls.size()) {
          // A restart outlasts a broker's lag.
          move = new Move(move.goal(), move.flights(), move.pin(), false, Move.Past.NONE);
          Collections.fill(history, kafka.read());
        } else if (step.over()) {
          break;
        }
        assertCopiesAreThrottled(as);
        kafka.catchUp(random.nextInt(before.size()));
      }

      assertThat(kafka.overrides).as(as).isEqualTo(overrides);
      for (Partition partition : kafka.layout) {
        List<Integer> was = before.get(partition.index());
        assertThat(partition.isMoving()).as(as).isFalse();
        assertThat(partition.replicas().size()).as(as).isIn(factor, stops ? was.size() : factor);
        assertThat(partition.replicas().get(0)).as(as).isEqualTo(was.get(0));
        assertThat(partition.replicas().stream().filter(was::contains))
            .as(as)
            .hasSize(Math.min(was.size(), partition.replicas().size()));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 3, 3", "1, 3, ''", "2, 4, 1 3"})
  void aCancelWaitsWhileWritesRestOnTheNewReplicas(int from, int to, String inSync) {
    begin(List.of(IntStream.rangeClosed(1, from).boxed().toList()), to);
    take(Intent.GO);
    kafka.inSync(
        0, Stream.of(inSync.split(" ")).filter(id -> !id.isEmpty()).map(Integer::valueOf).toList());

    MoveStep waiting = take(Intent.STOP);
    assertThat(waiting.cancel()).isEmpty();
    assertThat(waiting.obstacle()).contains("to cancel safely (partition 0)");

    kafka.inSync(0, move.flights().get(0).from());
    assertThat(take(Intent.STOP).cancel()).containsExactly(0);
  }

  @Test
  void aMoveThatAnotherToolPutInPlaceOfOursIsNeitherCancelledNorReplaced() {
    begin(List.of(List.of(1), List.of(1)), 2);
    calls(step(kafka.read(), Intent.GO, 1)).forEach(Runnable::run);
    kafka.cancel(0);
    kafka.submit(0, List.of(5));

    MoveStep step = take(Intent.GO);

    assertThat(step.submit()).isEmpty();
    assertThat(step.obstacle()).contains("another tool's move");
    assertThat(take(Intent.STOP).cancel()).isEmpty();
    assertThat(kafka.overrides).isEmpty();
  }

  @Test
  void replicasThatAnotherToolAddedAreLeftForAPlanToRuleOn() {
    begin(List.of(List.of(1), List.of(1)), 2);
    kafka.submit(0, List.of(1, 2, 3));
    kafka.catchUp(0);
    kafka.catchUp(0);

    assertThat(take(Intent.GO).submit()).extracting(Flight::partition).containsExactly(1);
    assertThat(move.goal().settles(kafka.read(), 1)).isFalse();
  }

  @Test
  void aLoweringOnRecordIsChosenAgainWhereItsReplicaHasFallenBehind() {
    begin(List.of(List.of(1, 2, 3)), 1);
    move = step(kafka.read(), Intent.GO, 1).next();
    kafka.inSync(0, List.of());
    assertThat(step(kafka.read(), Intent.GO, 1).obstacle()).contains("no leader");
    kafka.inSync(0, List.of(3));

    assertThat(take(Intent.GO).submit()).extracting(Flight::to).containsExactly(List.of(3));
  }

  @Test
  void thePinStaysWhileTakingItOffWouldStopWritesAndIsHiddenFromPlans() {
    begin(List.of(List.of(1)), 2);
    ObservedTopic before = kafka.read();
    take(Intent.GO);
    kafka.catchUp(0);
    kafka.inSync(0, List.of(1));

    assertThat(take(Intent.GO).obstacle()).contains("to put min ISR back");
    assertThat(kafka.overrides).isEqualTo(Map.of(MIN_ISR, "1"));
    assertThat(move.pin().takenOff(kafka.read()).state().settings())
        .isEqualTo(before.state().settings());
    assertThat(move.pin().takenOff(kafka.read()).overrides()).isEmpty();

    kafka.catchUp(0);
    assertThat(take(Intent.GO).over()).isTrue();
    assertThat(kafka.overrides).isEmpty();
  }

  @Test
  void whatOthersSetDuringTheMoveStays() {
    begin(List.of(List.of(1)), 2);
    take(Intent.GO);
    kafka.edit(List.of(Edit.to(MIN_ISR, "3"), new Edit(Edit.Kind.APPEND, LEADER_THROTTLE, "7:7")));
    kafka.catchUp(0);

    assertThat(take(Intent.GO).over()).isTrue();
    assertThat(kafka.overrides).isEqualTo(Map.of(MIN_ISR, "3", LEADER_THROTTLE, "7:7"));
  }

  @Test
  void aReadFromBeforeTheEndIsToldFromOneAfterIt() {
    begin(List.of(List.of(1)), 3);
    ObservedTopic untouched = kafka.read();
    take(Intent.GO);
    Move last = move;
    kafka.catchUp(0);
    ObservedTopic midway = kafka.read();
    kafka.catchUp(0);
    ObservedTopic stillPinned = kafka.read();
    take(Intent.GO);

    assertThat(List.of(untouched, midway.withConfig(Map.of(), untouched.inherited()), stillPinned))
        .noneMatch(last::hasEndedIn);
    assertThat(last.hasEndedIn(kafka.read())).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 3,  , 3, 1, true",
    "1, 3,  , 3, 2, true",
    "2, 3,  , 3, 1, false",
    "3, 2,  , 3, 2, false",
    "3, 2,  , 3, 1, false",
    "1, 3, 2, 3, 1, true",
    "3, 1, 3, 3, 1, false"
  })
  void onlyReplicasThatTheMoveAddedAreSettled(
      int from, int to, Integer thenTo, int highest, int wanted, boolean settled) {
    Cluster cluster = Given.cluster(5, Map.of());
    ObservedTopic now = Given.live(cluster, "id", 1, highest, Map.of());
    Move.Goal goal =
        Move.Goal.of("ns/orders", Given.live(cluster, "id", 1, from, Map.of()), to, null);
    if (thenTo != null) {
      goal = Move.Goal.of("ns/orders", now, thenTo, goal);
    }

    assertThat(goal.settles(now, wanted)).isEqualTo(settled);
  }

  @Test
  void aBrokerThatIsDownOrMissingIsNamedAsTheObstacle() {
    begin(List.of(List.of(1)), 2);
    Pilot alone = new Pilot(new Placer(BROKERS.subList(0, 1), Set.of(), Map.of()), true, 10, 10);

    assertThat(alone.next(move, kafka.read(), Intent.GO).obstacle())
        .isEqualTo("too few brokers are up and not cordoned (partition 0)");
    take(Intent.GO);
    assertThat(take(Intent.GO).obstacle()).isNull();
    assertThat(alone.next(move, kafka.read(), Intent.GO).obstacle())
        .isEqualTo("broker 2 is down (partition 0)");
  }

  @Test
  void copiesAndDropsHaveACapEach() {
    begin(List.of(List.of(1), List.of(1), List.of(1, 2, 3), List.of(1, 2, 3), List.of(1, 2, 3)), 2);
    Pilot pilot = new Pilot(new Placer(BROKERS, Set.of(), Map.of()), true, 1, 2);

    assertThat(pilot.next(move, kafka.read(), Intent.GO).submit())
        .extracting(Flight::partition)
        .containsExactly(0, 2, 3);
  }

  @Test
  void aLoweringThatKafkaHasYetToEndIsKnownAsOurs() {
    begin(List.of(List.of(1, 2)), 1);
    MoveStep first = step(kafka.read(), Intent.GO, 1);
    kafka.inSync(0, List.of(2));
    calls(first).forEach(Runnable::run);

    assertThat(first.borrow()).isEmpty();
    assertThat(take(Intent.GO).obstacle()).isNull();
    assertThat(take(Intent.STOP).cancel()).containsExactly(0);
  }

  @Test
  void whileACopyRunsNothingIsWrittenAgain() {
    begin(List.of(List.of(1)), 2);
    take(Intent.GO);
    Move recorded = move;

    assertThat(take(Intent.GO)).isEqualTo(MoveStep.none(recorded));
  }

  @Test
  void minIsrIsNotPinnedWhereTheReplicasAlreadyMeetIt() {
    begin(List.of(List.of(1, 2)), 3);

    assertThat(take(Intent.GO).borrow())
        .map(Edit::toString)
        .containsExactlyInAnyOrder(
            "append " + LEADER_THROTTLE + " 0:1,0:2,0:3", "append " + FOLLOWER_THROTTLE + " 0:3");
    kafka.catchUp(0);
    assertThat(take(Intent.GO).giveBack())
        .map(Edit::toString)
        .containsExactlyInAnyOrder("delete " + LEADER_THROTTLE, "delete " + FOLLOWER_THROTTLE);
  }

  @Test
  void aPartitionThatThePinDoesNotHelpDoesNotKeepItOn() {
    begin(List.of(List.of(1), List.of(2)), 2);
    calls(step(kafka.read(), Intent.GO, 1)).forEach(Runnable::run);
    kafka.catchUp(0);
    kafka.inSync(1, List.of());

    take(Intent.HOLD);

    assertThat(kafka.overrides).isEmpty();
  }

  @Test
  void aMoveCountsAsStoppedOnlyOnceItIsUndoneAndThenEndsWhereverItStands() {
    begin(List.of(List.of(1)), 2);
    take(Intent.GO);
    Move last = move;
    ObservedTopic pinned = kafka.read().withConfig(Map.of(MIN_ISR, "1"), Settings.UNKNOWN);

    assertThat(take(Intent.STOP).next().stopped()).isFalse();
    assertThat(take(Intent.STOP).next().stopped()).isTrue();
    assertThat(last.hasEndedIn(kafka.read())).isFalse();
    assertThat(last.asStopped().hasEndedIn(kafka.read())).isTrue();
    assertThat(last.asStopped().hasEndedIn(pinned)).isFalse();
    assertThat(last.asStopped().withoutPin().hasEndedIn(pinned)).isTrue();
  }

  private void begin(List<List<Integer>> replicas, int factor) {
    kafka = new ModelKafka(replicas);
    move = Move.toward(Move.Goal.of("ns/orders", kafka.read(), factor, null));
  }

  private MoveStep step(ObservedTopic seen, Intent intent, int room) {
    Placer placer = new Placer(BROKERS, Set.of(), Map.of(1 + room, 5));
    return new Pilot(placer, true, room, 100).next(move, seen, intent);
  }

  private MoveStep take(Intent intent) {
    MoveStep step = step(kafka.read(), intent, 10);
    calls(step).forEach(Runnable::run);
    return step;
  }

  private List<Runnable> calls(MoveStep step) {
    return List.of(
        () -> step.cancel().forEach(kafka::cancel),
        () -> kafka.edit(step.giveBack()),
        () -> move = step.next(),
        () -> kafka.edit(step.borrow()),
        () -> step.submit().forEach(flight -> kafka.submit(flight.partition(), flight.to())));
  }

  private int moving() {
    return (int) kafka.layout.stream().filter(Partition::isMoving).count();
  }

  private void assertCopiesAreThrottled(String as) {
    for (Partition partition : kafka.layout) {
      for (int added : partition.adding()) {
        assertThat(ThrottleLists.entries(kafka.read(), FOLLOWER_THROTTLE))
            .as(as)
            .containsAnyOf("*", partition.index() + ":" + added);
        assertThat(ThrottleLists.entries(kafka.read(), LEADER_THROTTLE))
            .as(as)
            .contains(partition.index() + ":" + partition.leader());
      }
    }
  }

  private static List<Integer> someBrokers(Random random) {
    List<Integer> ids = new ArrayList<>(List.of(1, 2, 3, 4, 5));
    Collections.shuffle(ids, random);
    return List.copyOf(ids.subList(0, 1 + random.nextInt(3)));
  }
}

package io.topicwarden.core.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Answers.Footprint;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What users are told of a move's size and pace. */
class FiguresTest {
  private static final long MIB = 1 << 20;
  private static final Cluster CLUSTER = Given.cluster(3, Map.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 1 | 3 | 10Mi      | copies 1.2 GiB, in about 2m at the throttle of 10Mi/s for each broker
          1 2 | 3 | 10Mi      | copies 1.2 GiB, in about 1m at the throttle of 10Mi/s for each broker
          1 2 | 2 | unlimited | copies 600.0 MiB, with no throttle
          1 2 | 3 | 1100Ki    | copies 1.2 GiB, in about 9m19s at the throttle of 1100Ki/s for each broker
          1 2 | 3 | 900Ki     | copies 1.2 GiB, in about 11m at the throttle of 900Ki/s for each broker
          1 2 | 1 | 10Mi      | copies nothing
          """)
  void theBusiestBrokerSetsTheTime(String homes, int factor, String throttle, String words)
      throws BadValue {
    ObservedTopic live =
        new ModelKafka(Stream.of(homes.split(" ")).map(id -> List.of(Integer.valueOf(id))).toList())
            .read();
    Footprint sizes = new Footprint(Map.of(0, 300 * MIB, 1, 300 * MIB));

    assertThat(
            MoveEstimate.of(live, factor, sizes, CLUSTER, MoveLimits.throttle(throttle)).describe())
        .isEqualTo(words);
  }

  @ParameterizedTest
  @CsvSource({
    "0, never finish",
    "50, never finish",
    "100m, ambiguous",
    "fast, not a size",
    "-5, minimum"
  })
  void aThrottleThatCannotBeMeantIsRefused(String written, String cause) {
    assertThatThrownBy(() -> MoveLimits.throttle(written)).hasMessageContaining(cause);
  }

  @Test
  void aStallIsAWholeWindowWithoutGainAndEndsWithOneThatGains() {
    ModelKafka kafka = new ModelKafka(List.of(List.of(1), List.of(1, 2)));
    Move.Goal goal = Move.Goal.of("ns/orders", kafka.read(), 2, null);
    Flight flight = new Flight(0, List.of(1), List.of(1, 2), Map.of());
    Move move = new Move(goal, List.of(flight), null, false, Move.Past.NONE);
    kafka.submit(0, flight.to());
    List<Boolean> stalled = new ArrayList<>();
    Progress progress = null;

    for (long leader : new long[] {50, 49, 60, 70, 70, 60, 55}) {
      Census census =
          new Census(
              Map.of(),
              Set.of(),
              Map.of(
                  new Census.Replica("orders", 0, 1),
                  leader * MIB,
                  new Census.Replica("orders", 0, 2),
                  5 * MIB));
      progress =
          Progress.of(
              move, kafka.read(), census, progress, Given.NOW.plusSeconds(5L * stalled.size()));
      stalled.add(progress.stall(MIB).isPresent());
    }

    assertThat(stalled).containsExactly(false, false, false, true, true, true, false);
    assertThat(progress.describe()).isEqualTo("1 of 2 partitions done, 50.0 MiB to go");
  }

  @Test
  void aBrokerThatReceivesFromSeveralCanBeTheBusiest() {
    ObservedTopic live = new ModelKafka(List.of(List.of(1, 2), List.of(2, 1))).read();

    assertThat(MoveEstimate.of(live, 3, new Footprint(Map.of(0, 30L, 1, 50L)), CLUSTER, null))
        .isEqualTo(new MoveEstimate(80, 80, null));
    assertThat(MoveEstimate.of(live, 2, new Footprint(Map.of(0, 30L, 1, 50L)), CLUSTER, null))
        .isEqualTo(new MoveEstimate(0, 0, null));
  }

  @Test
  void theLeastThrottleIsAccepted() throws BadValue {
    assertThat(MoveLimits.throttle("1Ki")).isEqualTo(1024);
  }

  @Test
  void aCopyThatStandsStillIsStalledAndTheThrottleIsBlamedOnlyIfThereIsOne() {
    ModelKafka kafka = new ModelKafka(List.of(List.of(1)));
    Flight flight = new Flight(0, List.of(1), List.of(1, 2, 3), Map.of());
    Move move =
        new Move(
            Move.Goal.of("ns/orders", kafka.read(), 3, null),
            List.of(flight),
            null,
            false,
            Move.Past.NONE);
    kafka.submit(0, flight.to());
    Census census =
        new Census(
            Map.of(),
            Set.of(),
            Map.of(
                new Census.Replica("orders", 0, 1),
                10 * MIB,
                new Census.Replica("orders", 0, 2),
                4 * MIB));

    Progress first = Progress.of(move, kafka.read(), census, null, Given.NOW);
    Progress later = Progress.of(move, kafka.read(), census, first, Given.NOW.plusSeconds(15));

    assertThat(later.describe()).isEqualTo("0 of 1 partition done, 16.0 MiB to go");
    assertThat(later.stall(MIB).orElseThrow())
        .contains("the throttle of 1Mi/s may be under the write rate");
    assertThat(later.stall(null).orElseThrow()).contains("disks").doesNotContain("throttle");
  }
}

package io.topicwarden.core.move;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the operator reads from the record of its moves. */
class LedgerTest {
  private static final Flight FLIGHT = new Flight(0, List.of(1), List.of(1, 2), Map.of());
  private static final Move WAITING = Move.toward(goal(1, 2, 2));
  private static final Move FLYING =
      new Move(WAITING.goal(), List.of(FLIGHT), null, false, Move.Past.NONE);
  private static final Move PINNED =
      new Move(WAITING.goal(), List.of(), new Pin(1, 2, true), false, Move.Past.NONE);

  private static Move.Goal goal(int from, int to, int peak) {
    return new Move.Goal("ns/orders", "orders", "id", from, to, peak);
  }

  private static Ledger of(Move... moves) {
    return new Ledger(List.of(moves), List.of());
  }

  static Stream<Arguments> ledgers() {
    Rate rate = new Rate(1, Rate.KEYS.get(0), List.of("100"), null);
    return Stream.of(
        Arguments.of(Ledger.EMPTY, true, false),
        Arguments.of(of(WAITING, WAITING.asStopped()), false, false),
        Arguments.of(of(WAITING, FLYING), false, true),
        Arguments.of(of(PINNED), false, true),
        Arguments.of(new Ledger(List.of(), List.of(rate)), false, true));
  }

  @ParameterizedTest
  @MethodSource("ledgers")
  void aRecordMustOutliveItsConnectionWhileKafkaHasAFlightAPinOrARateOfOurs(
      Ledger ledger, boolean empty, boolean holds) {
    assertThat(ledger.isEmpty()).isEqualTo(empty);
    assertThat(ledger.holdsAnything()).isEqualTo(holds);
  }

  @Test
  void aStoppedMoveIsOnRecordAndNotActive() {
    Ledger ledger = of(WAITING.asStopped(), FLYING, PINNED);

    assertThat(ledger.active()).containsExactly(FLYING, PINNED);
    assertThat(ledger.flights()).containsExactly(FLIGHT);
  }

  @ParameterizedTest
  @CsvSource({"1, 3, 3, false, false", "3, 2, 3, true, true", "1, 1, 3, false, true"})
  void takingBackARaiseDropsReplicasAndIsNoLowering(
      int from, int to, int peak, boolean lowers, boolean drops) {
    assertThat(goal(from, to, peak).lowers()).isEqualTo(lowers);
    assertThat(goal(from, to, peak).dropsReplicas()).isEqualTo(drops);
  }
}

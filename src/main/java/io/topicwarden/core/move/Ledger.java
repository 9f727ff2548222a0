package io.topicwarden.core.move;

import java.util.List;
import java.util.stream.Stream;

/** All that one connection has under way on its cluster. It is stored before Kafka is called. */
public record Ledger(List<Move> moves, List<Rate> rates) {
  public static final Ledger EMPTY = new Ledger(List.of(), List.of());

  /** The most moves on record that go on, and the most that were stopped. Others wait in memory. */
  public static final int MOST_MOVES = MoveLimits.MOST_PARTITIONS;

  public boolean isEmpty() {
    return moves.isEmpty() && rates.isEmpty();
  }

  /** Whether losing this record would leave something behind in Kafka. */
  public boolean holdsAnything() {
    return !rates.isEmpty() || moves.stream().anyMatch(Move::isUnderWay);
  }

  public List<Move> active() {
    return moves.stream().filter(move -> !move.stopped()).toList();
  }

  public Stream<Flight> flights() {
    return moves.stream().flatMap(move -> move.flights().stream());
  }
}

package io.topicwarden.operator.move;

import static java.util.stream.Collectors.toSet;

import io.topicwarden.core.move.Ledger;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.move.Rate;
import io.topicwarden.operator.connection.Link;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what a connection's record holds during one round, and when the connection may go. */
final class Bookkeeper {
  private static final Logger LOG = LoggerFactory.getLogger(Bookkeeper.class);

  private final Workshop shop;
  private final Link link;
  private final Instant now;
  private final boolean closing;

  Bookkeeper(Workshop shop, Link link, Instant now) {
    this.shop = shop;
    this.link = link;
    this.now = now;
    closing = link.resource().isMarkedForDeletion();
  }

  /**
   * What needs no word from Kafka. A lowering goes on record at once: it may have used an approval.
   */
  void tidy() {
    shop.store.bindTo(link.cluster().id());
    Ledger ledger = shop.store.ledger();
    List<Move.Goal> lowerings = admit(Move.Goal::dropsReplicas, Ledger.MOST_MOVES);
    List<Move> moves = new ArrayList<>(ledger.active());
    List<Move> unwanted =
        moves.stream()
            .filter(m -> !m.isUnderWay() && (isUnwanted(m.goal()) || shop.hasLapsed(m.goal(), now)))
            .toList();
    moves.stream().filter(Move::isUnderWay).forEach(move -> shop.allowed(move.goal(), now));
    moves.replaceAll(move -> unwanted.contains(move) ? move.asStopped() : move);
    lowerings.forEach(goal -> moves.add(Move.toward(goal)));
    shop.store.save(new Ledger(withStopped(moves), ledger.rates()));
    lowerings.forEach(shop.backlog::remove);
    unwanted.forEach(move -> end(move.goal()));
  }

  boolean isUnwanted(Move.Goal goal) {
    return closing || !shop.askers.stillWants(goal, shop.connection);
  }

  void end(Move.Goal goal) {
    shop.forget(goal);
    shop.askers.wake(goal);
  }

  /** The queued moves that are due, and that the record has room for. */
  List<Move.Goal> admit(Predicate<Move.Goal> fit, int most) {
    Set<String> active = ids(shop.store.ledger().active());
    int room = closing ? 0 : Math.min(most, Ledger.MOST_MOVES - active.size());
    List<Move.Goal> due = new ArrayList<>();
    for (Move.Goal goal :
        shop.backlog.due(g -> fit.test(g) && !active.contains(g.topicId()), room, now)) {
      if (shop.askers.stillWants(goal, shop.connection)) {
        due.add(goal);
        shop.allowed(goal, now);
      } else {
        shop.backlog.remove(goal);
        shop.forget(goal);
      }
    }
    return due;
  }

  /** Stores what each step is about to borrow, and drops what has been given back. */
  void record(List<Part> parts, @Nullable Long throttle) {
    List<Move> moves = parts.stream().filter(Part::goesOnRecord).map(p -> p.step.next()).toList();
    List<Rate> rates = shop.rates.settle(link, shop.store.ledger().rates(), moves, throttle, now);
    parts.stream()
        .filter(part -> part.recorded && part.step.over())
        .forEach(
            part -> shop.bulletin.ending(part.stopping ? part.move.asStopped() : part.move, now));
    shop.store.save(new Ledger(withStopped(moves), rates));
    for (Part part : parts) {
      if (!part.recorded && (part.step.over() || part.goesOnRecord())) {
        shop.backlog.remove(part.goal());
      }
    }
  }

  /** A broker that is down cannot be given its rates back, and may never return. */
  void release() {
    Ledger ledger = shop.store.ledger();
    Set<Integer> up = Workshop.up(link.cluster());
    boolean stranded =
        ledger.active().isEmpty()
            && ledger.rates().stream().noneMatch(r -> up.contains(r.broker()));
    if (closing && stranded && !ledger.rates().isEmpty()) {
      LOG.warn(
          "Connection {} goes, and leaves on brokers that are down: {}",
          shop.connection,
          ledger.rates());
    }
    if (closing ? stranded : !ledger.holdsAnything()) {
      shop.store.guard(false);
    }
  }

  private List<Move> withStopped(List<Move> moves) {
    Set<String> replaced = ids(moves);
    Stream<Move> stopped =
        Stream.concat(
                moves.stream(),
                shop.store.ledger().moves().stream()
                    .filter(move -> !replaced.contains(move.goal().topicId()))
                    .filter(move -> shop.askers.isUnsettled(move.goal(), shop.connection)))
            .filter(Move::stopped)
            .limit(Ledger.MOST_MOVES);
    return Stream.concat(moves.stream().filter(move -> !move.stopped()), stopped).toList();
  }

  private static Set<String> ids(List<Move> moves) {
    return moves.stream().map(move -> move.goal().topicId()).collect(toSet());
  }
}

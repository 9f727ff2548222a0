package io.topicwarden.operator.move;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.topicwarden.api.ReassignmentSpec;
import io.topicwarden.core.move.Flight;
import io.topicwarden.core.move.Ledger;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.move.MoveLimits;
import io.topicwarden.core.move.MoveStep;
import io.topicwarden.core.move.MoveStep.Intent;
import io.topicwarden.core.move.Pilot;
import io.topicwarden.core.move.Placer;
import io.topicwarden.core.move.Progress;
import io.topicwarden.core.move.Rate;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.kafka.BrokerCapacity;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.Reassigner;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.telemetry.MoveEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One look at all of a connection's moves, and one step for each, in a few batched calls. */
final class Round {
  private static final Logger LOG = LoggerFactory.getLogger(Round.class);

  /** One move's part in the round. */
  private static final class Part {
    final Move move;
    final boolean recorded;
    MoveStep step;
    @Nullable ObservedTopic live;
    @Nullable Standing hindrance;
    boolean stopping;

    Part(Move move, boolean recorded) {
      this.move = move;
      this.recorded = recorded;
      step = MoveStep.none(move);
    }

    Move.Goal goal() {
      return move.goal();
    }

    boolean goesOnRecord() {
      return step.over() ? recorded && step.next().stopped() : recorded || step.next().isUnderWay();
    }
  }

  private final Instant now = Instant.now();
  private final Workshop shop;
  private final Link link;
  private final Reassigner kafka;
  private final Supplier<Optional<String>> takeTurn;
  private final boolean closing;
  private final List<Part> parts = new ArrayList<>();
  private MoveLimits limits = MoveLimits.DEFAULT;
  private @Nullable Standing noCopies;

  Round(Workshop shop, Link link, Supplier<Optional<String>> takeTurn) {
    this.shop = shop;
    this.link = link;
    this.takeTurn = takeTurn;
    kafka = link.kafka().reassigner();
    closing = link.resource().isMarkedForDeletion();
  }

  /** Tells whether anything landed or started. */
  boolean run() throws KafkaFailure {
    shop.store.bindTo(link.cluster().id());
    tidyRecord();
    Ledger before = shop.store.ledger();
    if (!before.active().isEmpty() || !before.rates().isEmpty() || !shop.backlog.isEmpty()) {
      Map<String, ObservedTopic> live = decide(before);
      giveBack();
      record(before);
      borrowAndSubmit();
      shop.measure(link, live, now);
      parts.forEach(this::report);
    }
    shop.tellTheQueued(noCopies, limits);
    release();
    return parts.stream()
        .anyMatch(part -> !part.step.next().equals(part.move) || !part.step.cancel().isEmpty());
  }

  /**
   * What needs no word from Kafka. A lowering goes on record at once: it may have used an approval.
   */
  private void tidyRecord() {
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

  private boolean isUnwanted(Move.Goal goal) {
    return closing || !shop.askers.stillWants(goal, shop.connection);
  }

  private void end(Move.Goal goal) {
    shop.forget(goal);
    shop.askers.wake(goal);
  }

  private List<Move.Goal> admit(Predicate<Move.Goal> fit, int most) {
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

  private Map<String, ObservedTopic> decide(Ledger ledger) throws KafkaFailure {
    BrokerCapacity.Rights rights = shop.rights(link, now);
    noCopies = whyNoCopies(rights);
    Reassigner.Moving moving = kafka.moving();
    int copies = noCopies != null ? 0 : limits.partitions() - inFlight(ledger, moving, true);
    int drops = MoveLimits.MOST_PARTITIONS - inFlight(ledger, moving, false);

    ledger.active().forEach(move -> parts.add(new Part(move, true)));
    admit(goal -> true, copies).forEach(goal -> parts.add(new Part(Move.toward(goal), false)));
    Reassigner.Topics topics = kafka.read(parts.stream().map(Part::goal).toList(), moving);
    if (parts.isEmpty()) {
      return Map.of();
    }
    Placer placer = shop.placer(link, now);
    Pilot pilot = new Pilot(placer, limits.throttle() != null, copies, drops);
    for (Part part : parts) {
      Move.Goal goal = part.goal();
      ObservedTopic live = topics.found().get(goal.topicId());
      KafkaFailure unreadable = topics.unreadable().get(goal.topicId());
      part.stopping = isUnwanted(goal);
      if (live != null) {
        shop.found(goal);
        part.live = live;
        part.hindrance = rights.toMove() != null ? noCopies : shop.refusal(goal, now);
        Intent intent = part.hindrance == null ? Intent.GO : Intent.HOLD;
        part.step = pilot.next(part.move, live, part.stopping ? Intent.STOP : intent);
        if (part.hindrance == null && part.step.next().flights().isEmpty()) {
          part.hindrance = noCopies;
        }
      } else if (unreadable != null) {
        part.hindrance = Workshop.standing(unreadable);
      } else if (shop.isGone(goal, now)) {
        part.step = MoveStep.topicGone(part.move);
      }
    }
    shop.placed(placer);
    return topics.found();
  }

  private @Nullable Standing whyNoCopies(BrokerCapacity.Rights rights) {
    try {
      limits = ReassignmentSpec.limits(link.resource().getSpec().reassignment);
    } catch (BadValue e) {
      return Reason.INVALID_SPEC.because(
          "connection %s: spec.reassignment.throttle: %s"
              .formatted(shop.connection, e.getMessage()));
    }
    if (rights.toMove() != null) {
      return Workshop.standing(rights.toMove());
    } else if (rights.toThrottle() != null && limits.throttle() != null) {
      return Reason.REJECTED.because(
          rights.toThrottle().getMessage()
              + ", or reassignment.throttle: unlimited on the connection");
    } else if (closing) {
      return Reason.KAFKA_UNAVAILABLE.because("the connection is being removed");
    }
    return takeTurn
        .get()
        .map(other -> "waiting for the moves of the connection " + other + " on the same cluster")
        .map(Reason.REASSIGNING::because)
        .orElse(null);
  }

  private void giveBack() {
    Map<String, KafkaFailure> failures = kafka.cancel(byTopic(MoveStep::cancel));
    failures.putAll(kafka.edit(byTopic(MoveStep::giveBack)));
    for (Part part : parts) {
      KafkaFailure failure = part.live == null ? null : failures.get(part.goal().topic());
      if (failure == null) {
        log(part, "cancel the move of partitions", part.step.cancel());
        log(part, "put back", part.step.giveBack());
        continue;
      }
      shop.refused(part.goal(), failure, now);
      // What Kafka refused to lend, it will refuse to take back.
      if (!failure.isRefusal() || part.move.hasLeftMarksOn(requireNonNull(part.live))) {
        part.step = MoveStep.none(part.move);
      }
    }
  }

  private void record(Ledger before) {
    List<Move> moves = parts.stream().filter(Part::goesOnRecord).map(p -> p.step.next()).toList();
    List<Rate> rates = shop.rates.settle(link, before.rates(), moves, limits.throttle(), now);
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

  private void borrowAndSubmit() {
    Map<Integer, KafkaFailure> brokers = shop.rates.borrow(link);
    Map<String, KafkaFailure> failures = kafka.edit(byTopic(MoveStep::borrow));
    Map<String, List<Flight>> flights = byTopic(MoveStep::submit);
    flights.keySet().removeAll(failures.keySet());
    for (Part part : parts) {
      if (!part.step.submit().stream().allMatch(flight -> shop.rates.covers(flight, link))) {
        flights.remove(part.goal().topic());
        part.hindrance = Reason.REASSIGNING.because("waiting for the brokers to take the throttle");
        brokers.values().forEach(failure -> shop.refused(part.goal(), failure, now));
      }
    }
    failures.putAll(kafka.submit(flights));
    for (Part part : parts) {
      KafkaFailure failure = part.live == null ? null : failures.get(part.goal().topic());
      if (failure != null) {
        shop.refused(part.goal(), failure, now);
      } else if (part.live != null) {
        log(part, "set for the move", part.step.borrow());
        for (Flight flight : flights.getOrDefault(part.goal().topic(), List.of())) {
          log(
              part,
              "partition " + flight.partition() + " replicas " + flight.from() + " ->",
              flight.to());
        }
      }
    }
  }

  private void report(Part part) {
    Move.Goal goal = part.goal();
    if (part.step.over()) {
      end(goal);
      return;
    }
    Progress progress = shop.progress(goal);
    Standing refusal = shop.refusal(goal, now);
    Standing cause = refusal != null ? refusal : part.hindrance;
    String obstacle = part.step.obstacle();
    if (part.stopping && refusal == null) {
      cause =
          Reason.REASSIGNING.because("cancelling" + (obstacle == null ? "" : ", but " + obstacle));
    } else if (cause == null && obstacle != null) {
      cause = Reason.REASSIGNING.because(obstacle);
    } else if (cause == null && progress != null) {
      cause = progress.stall(limits.throttle()).map(Reason.REASSIGNING::because).orElse(null);
    }
    if (!part.goesOnRecord() && (cause != null || part.live == null)) {
      shop.backlog.putOff(goal, now);
    }
    shop.bulletin.post(goal, cause, progress, now);
  }

  /** A broker that is down cannot be given its rates back, and may never return. */
  private void release() {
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

  private <T> Map<String, List<T>> byTopic(Function<MoveStep, List<T>> items) {
    return parts.stream()
        .filter(part -> !items.apply(part.step).isEmpty())
        .collect(toMap(part -> part.goal().topic(), part -> items.apply(part.step), (a, b) -> a));
  }

  private static int inFlight(Ledger ledger, Reassigner.Moving moving, boolean copying) {
    return ledger.moves().stream()
        .mapToInt(
            move ->
                (int)
                    move.flights().stream()
                        .filter(flight -> flight.copies() == copying)
                        .filter(flight -> moving.has(move.goal().topic(), flight.partition()))
                        .count())
        .sum();
  }

  private static Set<String> ids(List<Move> moves) {
    return moves.stream().map(move -> move.goal().topicId()).collect(toSet());
  }

  private static void log(Part part, String what, List<?> items) {
    if (!items.isEmpty()) {
      LOG.info(
          "{}", new MoveEntry(part.goal().resource(), part.goal().topic(), what + " " + items));
    }
  }
}

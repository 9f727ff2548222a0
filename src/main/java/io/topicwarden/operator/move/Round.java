package io.topicwarden.operator.move;

import io.topicwarden.api.ReassignmentSpec;
import io.topicwarden.core.move.Ledger;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.move.MoveLimits;
import io.topicwarden.core.move.MoveStep;
import io.topicwarden.core.move.MoveStep.Intent;
import io.topicwarden.core.move.Pilot;
import io.topicwarden.core.move.Placer;
import io.topicwarden.core.move.Progress;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.kafka.BrokerCapacity;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.Reassigner;
import io.topicwarden.operator.connection.Link;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One look at all of a connection's moves, and one step for each, in the order that {@link
 * MoveStep} gives.
 */
final class Round {
  private final Instant now = Instant.now();
  private final Workshop shop;
  private final Link link;
  private final Reassigner kafka;
  private final Supplier<Optional<String>> takeTurn;
  private final Bookkeeper books;
  private final List<Part> parts = new ArrayList<>();
  private MoveLimits limits = MoveLimits.DEFAULT;
  private @Nullable Standing noCopies;

  Round(Workshop shop, Link link, Supplier<Optional<String>> takeTurn) {
    this.shop = shop;
    this.link = link;
    this.takeTurn = takeTurn;
    kafka = link.kafka().reassigner();
    books = new Bookkeeper(shop, link, now);
  }

  /** Tells whether anything landed or started. */
  boolean run() throws KafkaFailure {
    books.tidy();
    Ledger before = shop.store.ledger();
    if (!before.active().isEmpty() || !before.rates().isEmpty() || !shop.backlog.isEmpty()) {
      Map<String, ObservedTopic> live = decide(before);
      Dispatch dispatch = new Dispatch(shop, link, parts, now);
      dispatch.giveBack();
      books.record(parts, limits.throttle());
      dispatch.borrowAndSubmit();
      shop.measure(link, live, now);
      parts.forEach(this::report);
    }
    shop.tellTheQueued(noCopies, limits);
    books.release();
    return parts.stream()
        .anyMatch(part -> !part.step.next().equals(part.move) || !part.step.cancel().isEmpty());
  }

  private Map<String, ObservedTopic> decide(Ledger ledger) throws KafkaFailure {
    BrokerCapacity.Rights rights = shop.rights(link, now);
    noCopies = whyNoCopies(rights);
    Reassigner.Moving moving = kafka.moving();
    int copies = noCopies != null ? 0 : limits.partitions() - inFlight(ledger, moving, true);
    int drops = MoveLimits.MOST_PARTITIONS - inFlight(ledger, moving, false);

    ledger.active().forEach(move -> parts.add(new Part(move, true)));
    books
        .admit(goal -> true, copies)
        .forEach(goal -> parts.add(new Part(Move.toward(goal), false)));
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
      part.stopping = books.isUnwanted(goal);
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
    } else if (link.resource().isMarkedForDeletion()) {
      return Reason.KAFKA_UNAVAILABLE.because("the connection is being removed");
    }
    return takeTurn
        .get()
        .map(other -> "waiting for the moves of the connection " + other + " on the same cluster")
        .map(Reason.REASSIGNING::because)
        .orElse(null);
  }

  private void report(Part part) {
    Move.Goal goal = part.goal();
    if (part.step.over()) {
      books.end(goal);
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
}

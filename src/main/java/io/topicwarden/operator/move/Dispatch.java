package io.topicwarden.operator.move;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.topicwarden.core.move.Flight;
import io.topicwarden.core.move.MoveStep;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.Reassigner;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.telemetry.MoveEntry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends one round's steps to Kafka, in a few batched calls, and logs those that were made. */
final class Dispatch {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatch.class);

  private final Workshop shop;
  private final Link link;
  private final Reassigner kafka;
  private final List<Part> parts;
  private final Instant now;

  Dispatch(Workshop shop, Link link, List<Part> parts, Instant now) {
    this.shop = shop;
    this.link = link;
    this.parts = parts;
    this.now = now;
    kafka = link.kafka().reassigner();
  }

  /** A step that fails here is dropped, so that its move stays on record as it was. */
  void giveBack() {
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

  /** Only once the steps are on record. */
  void borrowAndSubmit() {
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

  private <T> Map<String, List<T>> byTopic(Function<MoveStep, List<T>> items) {
    return parts.stream()
        .filter(part -> !items.apply(part.step).isEmpty())
        .collect(toMap(part -> part.goal().topic(), part -> items.apply(part.step), (a, b) -> a));
  }

  private static void log(Part part, String what, List<?> items) {
    if (!items.isEmpty()) {
      LOG.info(
          "{}", new MoveEntry(part.goal().resource(), part.goal().topic(), what + " " + items));
    }
  }
}

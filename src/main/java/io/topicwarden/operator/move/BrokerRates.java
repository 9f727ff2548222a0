package io.topicwarden.operator.move;

import static java.util.stream.Collectors.toSet;

import io.topicwarden.core.move.Edit;
import io.topicwarden.core.move.Flight;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.move.Rate;
import io.topicwarden.core.move.RateStep;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.operator.connection.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the brokers' replication rates in step with the copies in flight. */
final class BrokerRates {
  private static final Logger LOG = LoggerFactory.getLogger(BrokerRates.class);

  /** How soon a rate that another tool has cleared is set again. */
  private static final Duration RECHECK = Duration.ofSeconds(2);

  private final Set<Integer> throttled = new HashSet<>();
  private @Nullable Long throttle;
  private Instant readAt = Instant.EPOCH;
  private RateStep step = new RateStep(Map.of(), List.of(), Map.of());
  private Set<Integer> read = Set.of();

  /** Gives back the rates that are done with, and says what the record must hold. */
  List<Rate> settle(
      Link link, List<Rate> recorded, List<Move> moves, @Nullable Long wanted, Instant now) {
    Set<Integer> needed =
        moves.stream()
            .flatMap(move -> move.flights().stream())
            .filter(Flight::copies)
            .flatMap(flight -> flight.to().stream())
            .collect(toSet());
    Set<Integer> asked = new HashSet<>(wanted == null ? Set.of() : needed);
    recorded.forEach(rate -> asked.add(rate.broker()));
    asked.retainAll(Workshop.up(link.cluster()));
    boolean fresh = Objects.equals(wanted, throttle) && now.isBefore(readAt.plus(RECHECK));
    if (fresh && !needed.isEmpty() && throttled.containsAll(asked)) {
      step = new RateStep(Map.of(), recorded, Map.of());
      read = Set.copyOf(throttled);
      return recorded;
    }
    Map<Integer, Map<String, String>> live =
        asked.isEmpty() ? Map.of() : link.kafka().capacity().rates(asked);
    step = RateStep.of(recorded, needed, wanted, live);
    read = live.keySet().stream().filter(needed::contains).collect(toSet());
    throttled.clear();
    throttle = wanted;
    readAt = now;
    Set<Integer> failed = edit(link, step.giveBack()).keySet();
    return Stream.concat(
            step.next().stream(), recorded.stream().filter(rate -> failed.contains(rate.broker())))
        .toList();
  }

  /** Sets the rates that are now on record, and gives the failures by broker. */
  Map<Integer, KafkaFailure> borrow(Link link) {
    Map<Integer, KafkaFailure> failures = edit(link, step.borrow());
    throttled.addAll(read);
    throttled.removeAll(failures.keySet());
    return failures;
  }

  /** Whether a flight may start without running free of the throttle. */
  boolean covers(Flight flight, Link link) {
    Set<Integer> up = Workshop.up(link.cluster());
    return throttle == null
        || !flight.copies()
        || flight.to().stream().filter(up::contains).allMatch(throttled::contains);
  }

  private static Map<Integer, KafkaFailure> edit(Link link, Map<Integer, List<Edit>> edits) {
    Map<Integer, KafkaFailure> failures = link.kafka().capacity().edit(edits);
    String name = link.resource().name();
    edits.forEach(
        (broker, made) -> {
          KafkaFailure failure = failures.get(broker);
          if (failure == null) {
            LOG.info("Connection {}: broker {}: {} (move)", name, broker, made);
          } else {
            LOG.warn(
                "Connection {}: broker {}: no {}: {}", name, broker, made, failure.getMessage());
          }
        });
    return failures;
  }
}

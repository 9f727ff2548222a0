package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.topicwarden.core.move.Flight;
import io.topicwarden.core.move.Ledger;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.move.Pin;
import io.topicwarden.core.move.Rate;
import io.topicwarden.core.topic.ConfigKeys;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The record of a connection's moves, from which a restart carries on or cleans up. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ReassignmentStatus(
    @JsonPropertyDescription("The cluster that this record is about.") @Required String clusterId,
    @JsonPropertyDescription("The topics whose factor is changing. Those queued are not listed.")
        @Required
        List<MoveEntry> moves,
    @JsonPropertyDescription("The broker rates that the operator set, and will put back.") @Required
        List<RateEntry> rates) {

  private static final double INT = Integer.MAX_VALUE;

  /** One topic. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record MoveEntry(
      @JsonPropertyDescription("The KafkaTopic, as namespace/name.") @Required String resource,
      @JsonPropertyDescription("The topic's name.") @Required String topic,
      @JsonPropertyDescription("The topic's id.") @Required String topicId,
      @JsonPropertyDescription("The factor before; going back to it needs no approval.")
          @Required
          @Min(1)
          @Max(INT)
          int from,
      @JsonPropertyDescription("The factor to reach.") @Required @Min(1) @Max(INT) int to,
      @JsonPropertyDescription("The highest factor on the way.") @Required @Min(1) @Max(INT)
          int peak,
      @JsonPropertyDescription("The partitions in flight.") @Nullable List<FlightEntry> partitions,
      @JsonPropertyDescription("The temporary min.insync.replicas, if there is one.")
          @Nullable PinEntry pin,
      @JsonPropertyDescription("True once the move was given up, and has nothing left in Kafka.")
          @Nullable Boolean stopped) {

    static MoveEntry of(Move move) {
      Move.Goal goal = move.goal();
      Pin pin = move.pin();
      return new MoveEntry(
          goal.resource(),
          goal.topic(),
          goal.topicId(),
          goal.from(),
          goal.to(),
          goal.peak(),
          move.flights().stream().map(FlightEntry::of).toList(),
          pin == null ? null : new PinEntry(pin.value(), pin.earlier(), pin.inherited()),
          move.stopped() ? true : null);
    }

    Move read() {
      return new Move(
          new Move.Goal(resource, topic, topicId, from, to, peak),
          partitions == null ? List.of() : partitions.stream().map(FlightEntry::read).toList(),
          pin == null ? null : new Pin(pin.value, pin.earlier, pin.inherited),
          Boolean.TRUE.equals(stopped),
          Move.Past.NONE);
    }
  }

  /** One partition in flight. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record FlightEntry(
      @JsonPropertyDescription("Its number.") @Required @Min(0) @Max(INT) int partition,
      @JsonPropertyDescription("Its brokers before.") @Required List<Long> from,
      @JsonPropertyDescription("Its brokers after.") @Required List<Long> to,
      @JsonPropertyDescription("The entries added to leader.replication.throttled.replicas.")
          @Nullable List<String> leaderThrottle,
      @JsonPropertyDescription("The entries added to follower.replication.throttled.replicas.")
          @Nullable List<String> followerThrottle) {

    static FlightEntry of(Flight flight) {
      return new FlightEntry(
          flight.partition(),
          flight.from().stream().map(Integer::longValue).toList(),
          flight.to().stream().map(Integer::longValue).toList(),
          flight.throttled().get(ConfigKeys.LEADER_THROTTLE),
          flight.throttled().get(ConfigKeys.FOLLOWER_THROTTLE));
    }

    Flight read() {
      Map<String, List<String>> throttled = new TreeMap<>();
      throttled.compute(ConfigKeys.LEADER_THROTTLE, (key, none) -> leaderThrottle);
      throttled.compute(ConfigKeys.FOLLOWER_THROTTLE, (key, none) -> followerThrottle);
      return new Flight(
          partition,
          from.stream().map(Long::intValue).toList(),
          to.stream().map(Long::intValue).toList(),
          throttled);
    }
  }

  /** A temporary min ISR. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record PinEntry(
      @JsonPropertyDescription("The value while replicas are filled.") @Required @Min(1) @Max(INT)
          int value,
      @JsonPropertyDescription("The value before.") @Required @Min(1) @Max(INT) int earlier,
      @JsonPropertyDescription("Whether that value was inherited from the brokers.") @Required
          boolean inherited) {}

  /** One rate on one broker. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record RateEntry(
      @JsonPropertyDescription("The broker's id.") @Required @Min(0) @Max(INT) int broker,
      @JsonPropertyDescription("The broker setting.") @Required String key,
      @JsonPropertyDescription("The values that it was given, the latest last.")
          @Required
          @Size(min = 1)
          List<String> set,
      @JsonPropertyDescription("The value before, if it had one.") @Nullable String earlier) {}

  /** Null for an empty record. */
  public static @Nullable ReassignmentStatus of(String clusterId, Ledger ledger) {
    return ledger.isEmpty()
        ? null
        : new ReassignmentStatus(
            clusterId,
            ledger.moves().stream().map(MoveEntry::of).toList(),
            ledger.rates().stream()
                .map(rate -> new RateEntry(rate.broker(), rate.key(), rate.set(), rate.earlier()))
                .toList());
  }

  public Ledger ledger() {
    return new Ledger(
        moves.stream().map(MoveEntry::read).toList(),
        rates.stream().map(r -> new Rate(r.broker, r.key, r.set, r.earlier)).toList());
  }
}

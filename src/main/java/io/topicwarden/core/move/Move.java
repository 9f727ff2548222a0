package io.topicwarden.core.move;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One topic's change of factor.
 *
 * @param stopped whether it was given up. It then holds nothing in Kafka, and is kept only to tell
 *     which replicas may be dropped without an approval
 * @param past what it has done, against stale reads; a restart forgets that
 */
public record Move(Goal goal, List<Flight> flights, @Nullable Pin pin, boolean stopped, Past past) {

  /**
   * The flights that have left the record.
   *
   * @param landed those that got there
   * @param all those too that were cancelled or replaced
   */
  public record Past(List<Flight> landed, Set<Flight> all) {
    public static final Past NONE = new Past(List.of(), Set.of());
  }

  /**
   * What a move is for.
   *
   * @param resource the KafkaTopic that asks for it, as namespace/name
   * @param from the highest factor before the move, and before those that it takes over from
   * @param peak the highest factor that the move accounts for; more replicas are someone else's
   */
  public record Goal(String resource, String topic, String topicId, int from, int to, int peak) {
    public static Goal of(String resource, ObservedTopic live, int factor, @Nullable Goal earlier) {
      int highest = live.highestReplicationFactor();
      int from = earlier != null && highest <= earlier.peak ? earlier.from : highest;
      return new Goal(resource, live.name(), live.id(), from, factor, Math.max(highest, factor));
    }

    /** Whether going to a factor drops only replicas that this move added. */
    public boolean settles(ObservedTopic live, int factor) {
      return live.highestReplicationFactor() <= peak && factor >= from;
    }

    /** Whether it ends with fewer replicas than the topic had, which takes a ruling. */
    public boolean lowers() {
      return to < from;
    }

    public boolean dropsReplicas() {
      return peak > to;
    }
  }

  public static Move toward(Goal goal) {
    return new Move(goal, List.of(), null, false, Past.NONE);
  }

  public Move asStopped() {
    return new Move(goal, flights, pin, true, past);
  }

  public Move withoutPin() {
    return new Move(goal, flights, null, stopped, past);
  }

  /** Whether it has something in Kafka that must not be left there. */
  public boolean isUnderWay() {
    return !flights.isEmpty() || pin != null;
  }

  /** Whether a read shows its pin, or a throttle entry of its own. */
  public boolean hasLeftMarksOn(ObservedTopic live) {
    return (pin != null && pin.showsIn(live))
        || ConfigKeys.THROTTLES.stream()
            .anyMatch(
                key ->
                    !Collections.disjoint(
                        ThrottleLists.entries(live, key), ThrottleLists.ours(flights, key)));
  }

  /** Whether a read shows the topic as this move, now over, has left it. */
  public boolean hasEndedIn(ObservedTopic live) {
    return !hasLeftMarksOn(live)
        && (stopped
            || Stream.concat(past.landed.stream(), flights.stream())
                .allMatch(
                    flight -> {
                      Partition partition = live.layout().get(flight.partition());
                      return partition.replicas().size() == goal.to
                          && partition.inSync().containsAll(flight.added());
                    }));
  }
}

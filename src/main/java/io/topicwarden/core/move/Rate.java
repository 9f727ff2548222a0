package io.topicwarden.core.move;

import io.topicwarden.core.topic.ObservedTopic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A replication rate that we set on a broker.
 *
 * @param set the values that we gave it, the latest last. A change of the throttle may not have
 *     reached the broker, so any of them is ours
 * @param earlier the broker's own value before, if it had one
 */
public record Rate(int broker, String key, List<String> set, @Nullable String earlier) {
  public static final List<String> KEYS =
      List.of("leader.replication.throttled.rate", "follower.replication.throttled.rate");

  private static final int VALUES_KEPT = 4;

  /** Brokers before 4.0 hide these values. */
  boolean isOurs(@Nullable String value) {
    return value != null && (set.contains(value) || value.equals(ObservedTopic.HIDDEN));
  }

  Rate changedTo(String value) {
    List<String> values = new ArrayList<>(set);
    values.remove(value);
    values.add(value);
    return new Rate(
        broker,
        key,
        values.subList(Math.max(0, values.size() - VALUES_KEPT), values.size()),
        earlier);
  }
}

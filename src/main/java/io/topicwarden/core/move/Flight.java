package io.topicwarden.core.move;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Partition;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One partition on its way.
 *
 * @param throttled the entries that we put in the topic's throttle lists for it, by key
 */
public record Flight(
    int partition, List<Integer> from, List<Integer> to, Map<String, List<String>> throttled) {

  public List<Integer> added() {
    return to.stream().filter(broker -> !from.contains(broker)).toList();
  }

  public boolean copies() {
    return to.size() > from.size();
  }

  /** What a throttle list needs in order to cover this copy. */
  List<String> entriesFor(String key) {
    List<Integer> brokers = key.equals(ConfigKeys.LEADER_THROTTLE) ? to : added();
    return copies() ? brokers.stream().map(broker -> partition + ":" + broker).toList() : List.of();
  }

  List<String> ours(String key) {
    return throttled.getOrDefault(key, List.of());
  }

  boolean isTheMoveOf(Partition moving) {
    return moving.isMoving()
        && Set.copyOf(moving.adding()).equals(Set.copyOf(added()))
        && moving.replicas().stream()
            .filter(b -> !moving.removing().contains(b))
            .toList()
            .equals(to);
  }
}

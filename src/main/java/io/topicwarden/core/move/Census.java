package io.topicwarden.core.move;

import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What the brokers' disks hold. A broker that did not answer is left out.
 *
 * @param replicas how many each broker has, of all topics
 * @param cordoned the brokers that have no log directory open to new replicas
 * @param sizes for the topics that were asked about
 */
public record Census(
    Map<Integer, Integer> replicas, Set<Integer> cordoned, Map<Replica, Long> sizes) {
  public static final Census UNKNOWN = new Census(Map.of(), Set.of(), Map.of());

  public record Replica(String topic, int partition, int broker) {}

  /** Empty where a leader does not report its size. */
  public OptionalLong bytesToGo(Move move, ObservedTopic live) {
    long bytes = 0;
    for (Partition partition : live.layout()) {
      int lacking = move.goal().to() - partition.replicationFactor();
      if (lacking > 0) {
        Integer leader = partition.leader();
        Long size = leader == null ? null : sizes.get(replica(live, partition, leader));
        if (size == null) {
          return OptionalLong.empty();
        }
        long copied =
            partition.adding().stream()
                .mapToLong(b -> Math.min(size, sizes.getOrDefault(replica(live, partition, b), 0L)))
                .sum();
        bytes += Math.max(0, size * lacking - copied);
      }
    }
    return OptionalLong.of(bytes);
  }

  private static Replica replica(ObservedTopic live, Partition partition, int broker) {
    return new Replica(live.name(), partition.index(), broker);
  }
}

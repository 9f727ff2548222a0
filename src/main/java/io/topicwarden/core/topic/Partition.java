package io.topicwarden.core.topic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one partition lives, by broker id.
 *
 * @param replicas preferred leader first; during a move, the old and the new together
 * @param adding the replicas that a move is still filling
 * @param removing the replicas that a move will drop when it ends
 */
public record Partition(
    int index,
    @Nullable Integer leader,
    List<Integer> replicas,
    List<Integer> inSync,
    List<Integer> adding,
    List<Integer> removing) {

  public boolean isMoving() {
    return !adding.isEmpty() || !removing.isEmpty();
  }

  /** The number of replicas, leaving out those that a move has yet to fill. */
  public int replicationFactor() {
    return (int) replicas.stream().filter(broker -> !adding.contains(broker)).count();
  }
}

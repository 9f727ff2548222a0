package io.topicwarden.core.plan;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Changes in the order that keeps producers writing: the factor rises before min ISR, min ISR falls
 * before the factor, and partitions are added only when no replica is moving, as Kafka would give
 * them the inflated count of the move.
 *
 * @param standing where the topic stands once the first step is made
 */
record Steps(List<Change> now, List<Change> later, Standing standing) {

  static Steps of(Situation situation, List<Change> changes) {
    ObservedTopic live = situation.live();
    if (live == null) {
      Integer factor = Change.only(Change.Create.class, changes).get(0).replicationFactor();
      return lackOfBrokers(
              situation, factor == null ? situation.cluster().defaultReplicationFactor() : factor)
          .map(lack -> new Steps(List.of(), changes, lack))
          .orElseGet(() -> new Steps(changes, List.of(), Standing.IN_SYNC));
    }
    Change.Replicate replicate =
        Change.only(Change.Replicate.class, changes).stream().findFirst().orElse(null);
    Predicate<Change> afterTheMove =
        change ->
            change instanceof Change.AddPartitions || (replicate != null && raisesMinIsr(change));
    Predicate<Change> withTheMove = afterTheMove.or(Change.Replicate.class::isInstance);

    if (situation.movingTo() != null) {
      return split(changes, withTheMove.or(Steps::belongsToTheMove), moving(situation.movingTo()));
    } else if (live.isMoving() && changes.stream().anyMatch(withTheMove)) {
      return split(
          changes,
          withTheMove,
          Reason.REASSIGNING.because("waiting for another tool's move to end"));
    } else if (replicate == null) {
      return new Steps(changes, List.of(), Standing.IN_SYNC);
    }
    boolean addsReplicas = replicate.to() > live.replicationFactor();
    return lackOfBrokers(situation, addsReplicas ? replicate.to() : null)
        .map(lack -> split(changes, withTheMove, lack))
        .orElseGet(() -> split(changes, afterTheMove, moving(replicate.to())));
  }

  private static Standing moving(int factor) {
    return Reason.REASSIGNING.because("moving replicas to replicationFactor " + factor);
  }

  private static Steps split(List<Change> changes, Predicate<Change> waits, Standing standing) {
    return new Steps(
        changes.stream().filter(waits.negate()).toList(),
        changes.stream().filter(waits).toList(),
        standing);
  }

  /** A move may set these for a time, and puts back what it found. */
  private static boolean belongsToTheMove(Change change) {
    return change instanceof Change.Configure configure
        && (configure.key().equals(ConfigKeys.MIN_ISR)
            || ConfigKeys.THROTTLES.contains(configure.key()));
  }

  private static boolean raisesMinIsr(Change change) {
    if (change instanceof Change.Configure set && set.key().equals(ConfigKeys.MIN_ISR)) {
      String from = set.from() == null ? set.inherited() : set.from();
      String to = set.to() == null ? set.inherited() : set.to();
      return from == null || to == null || Long.parseLong(to) > Long.parseLong(from);
    }
    return false;
  }

  private static Optional<Standing> lackOfBrokers(Situation situation, @Nullable Integer factor) {
    int up = situation.cluster().brokersUp();
    return factor == null || factor <= up
        ? Optional.empty()
        : Optional.of(
            Reason.KAFKA_UNAVAILABLE.because(
                "replicationFactor %d needs %1$d brokers, and the cluster has %d up; add brokers or lower it"
                    .formatted(factor, up)));
  }
}

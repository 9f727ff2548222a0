package io.topicwarden.core.hazards;

import static io.topicwarden.core.topic.ConfigKeys.MIN_ISR;
import static io.topicwarden.core.topic.ConfigKeys.UNCLEAN_ELECTION;
import static java.util.Objects.requireNonNull;

import io.topicwarden.core.topic.TopicState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Fewer replicas, a lower min ISR or unclean election. */
public final class DurabilityLoss {
  private DurabilityLoss() {}

  static Optional<Exposure> of(Transition change) {
    TopicState before = change.before();
    TopicState after = change.after();
    List<String> keys = new ArrayList<>();
    List<String> losses = new ArrayList<>();
    if (factor(after) < factor(before)) {
      keys.add(Transition.FACTOR);
      losses.add(survived("stored records survive", factor(before), factor(after)));
    }
    if (change.lowers(MIN_ISR) && acknowledging(after) < acknowledging(before)) {
      keys.add(MIN_ISR);
      losses.add(
          survived(
              "an acks=all write is sure to survive", acknowledging(before), acknowledging(after)));
    }
    if (after.settings().isOn(UNCLEAN_ELECTION) && !before.settings().isOn(UNCLEAN_ELECTION)) {
      keys.add(UNCLEAN_ELECTION);
      losses.add("let a replica that is behind lead, and drop the records that it lacks");
    }
    Optional<String> harm = Optional.of("would " + String.join(", and ", losses));
    return keys.isEmpty()
        ? Optional.empty()
        : Optional.of(change.exposure(Hazard.DURABILITY_LOSS, keys, evidence -> harm));
  }

  /**
   * While replicas are filled, min ISR is held at the topic's lowest factor. That is the value in
   * effect for every partition, unless their factors differ.
   */
  public static Optional<Exposure> whileFilling(Transition change) {
    int lowest = change.live().replicationFactor();
    long inEffect = acknowledging(change.before());
    if (factor(change.after()) <= lowest || inEffect <= lowest) {
      return Optional.empty();
    }
    Optional<String> harm =
        Optional.of(
            "would, until the move ends, "
                + survived(
                    "an acks=all write to the other partitions is sure to survive",
                    inEffect,
                    lowest));
    return Optional.of(
        Exposure.ofRecords(
            Hazard.DURABILITY_LOSS,
            change.target(List.of(Transition.FACTOR)) + " meanwhile=" + lowest,
            "holding min ISR at %d for the partitions with fewest replicas".formatted(lowest),
            evidence -> harm));
  }

  private static String survived(String what, long copiesBefore, long copiesAfter) {
    return "cut the broker failures that %s from %d to %d"
        .formatted(what, copiesBefore - 1, copiesAfter - 1);
  }

  private static int factor(TopicState state) {
    return requireNonNull(state.replicationFactor());
  }

  /** Kafka caps min ISR at the number of replicas. */
  private static long acknowledging(TopicState state) {
    return Math.min(factor(state), state.settings().number(MIN_ISR).orElse(Long.MAX_VALUE));
  }
}

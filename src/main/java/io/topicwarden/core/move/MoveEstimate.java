package io.topicwarden.core.move;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.hazards.Answers.Footprint;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.Durations;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Sizes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a change of the replication factor would copy.
 *
 * @param busiest the most bytes that one broker would send or receive, which sets the pace
 * @param throttle bytes a second for each broker; null for no limit
 */
public record MoveEstimate(long bytes, long busiest, @Nullable Long throttle) {
  public static MoveEstimate of(
      ObservedTopic live, int factor, Footprint sizes, Cluster cluster, @Nullable Long throttle) {
    Placer placer = new Placer(cluster.brokers(), Set.of(), Map.of());
    Map<Integer, Long> sent = new HashMap<>();
    Map<Integer, Long> received = new HashMap<>();
    for (Partition partition : live.layout()) {
      long size = sizes.of(partition.index());
      int source = requireNonNullElse(partition.leader(), partition.replicas().get(0));
      sent.merge(source, size * Math.max(0, factor - partition.replicationFactor()), Long::sum);
      placer.place(partition, factor).orElse(List.of()).stream()
          .filter(broker -> !partition.replicas().contains(broker))
          .forEach(broker -> received.merge(broker, size, Long::sum));
    }
    return new MoveEstimate(
        sent.values().stream().mapToLong(Long::longValue).sum(),
        Stream.concat(sent.values().stream(), received.values().stream()).reduce(0L, Math::max),
        throttle);
  }

  /** The time at the throttle, with no writes to keep up with. Empty where there is no limit. */
  public OptionalLong seconds() {
    return throttle == null
        ? OptionalLong.empty()
        : OptionalLong.of((busiest + throttle - 1) / throttle);
  }

  public String describe() {
    if (bytes == 0) {
      return "copies nothing";
    }
    String copies = "copies " + Sizes.roughly(bytes);
    return throttle == null
        ? copies + ", with no throttle"
        : "%s, in about %s at the throttle of %s/s for each broker"
            .formatted(
                copies, Durations.format(rounded(seconds().orElse(0))), Sizes.format(throttle));
  }

  private static long rounded(long seconds) {
    return (seconds < 600 ? seconds : seconds - seconds % 60) * Durations.SECOND;
  }
}

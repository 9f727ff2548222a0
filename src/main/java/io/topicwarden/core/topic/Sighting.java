package io.topicwarden.core.topic;

import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a drift scan compares: as much of a live topic as a spec can speak of. */
public record Sighting(
    String id,
    int partitions,
    int fewestReplicas,
    int mostReplicas,
    Map<String, String> overrides) {
  private static final Sighting ABSENT = new Sighting("", 0, 0, 0, Map.of());

  public static Sighting of(@Nullable ObservedTopic live) {
    if (live == null) {
      return ABSENT;
    }
    // Whole replica lists, as a scan does not ask which replicas are still being filled.
    int[] sizes = live.layout().stream().mapToInt(p -> p.replicas().size()).toArray();
    return new Sighting(
        live.id(),
        live.partitions(),
        IntStream.of(sizes).min().orElse(live.replicationFactor()),
        IntStream.of(sizes).max().orElse(live.replicationFactor()),
        Map.copyOf(live.overrides()));
  }
}

package io.topicwarden.core.move;

import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Partition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Chooses the replicas of partitions, one after another, and counts the load that each adds. */
public final class Placer {
  private final Map<Integer, Broker> brokers = new TreeMap<>();
  private final Set<Integer> cordoned;
  private final Map<Integer, Integer> load;

  /** {@code load} is the replicas that each broker has, of all topics. */
  public Placer(List<Broker> brokers, Set<Integer> cordoned, Map<Integer, Integer> load) {
    brokers.forEach(broker -> this.brokers.put(broker.id(), broker));
    this.cordoned = cordoned;
    this.load = new HashMap<>(load);
  }

  /** Only adds to the replicas, or only takes from them. Empty where too few brokers can serve. */
  public Optional<List<Integer>> place(Partition partition, int factor) {
    List<Integer> now = partition.replicas();
    List<Integer> next = factor > now.size() ? raise(now, factor) : lower(partition, factor);
    if (next.size() != factor) {
      return Optional.empty();
    }
    now.forEach(broker -> load.merge(broker, -1, Integer::sum));
    next.forEach(broker -> load.merge(broker, 1, Integer::sum));
    return Optional.of(next);
  }

  public Map<Integer, Integer> load() {
    return Map.copyOf(load);
  }

  /** Whether a choice that was made earlier is still a safe one. */
  boolean approves(Partition partition, List<Integer> target) {
    long keptInSync = target.stream().filter(partition.inSync()::contains).count();
    return partition.leader() != null
        && keptInSync >= Math.min(target.size(), partition.inSync().size())
        && target.stream().allMatch(id -> partition.replicas().contains(id) || takesReplicas(id));
  }

  boolean isUp(int id) {
    Broker broker = brokers.get(id);
    return broker != null && broker.up();
  }

  private boolean takesReplicas(int id) {
    return isUp(id) && !cordoned.contains(id);
  }

  private List<Integer> raise(List<Integer> replicas, int factor) {
    List<Integer> chosen = new ArrayList<>(replicas);
    List<Integer> free = brokers.keySet().stream().filter(this::takesReplicas).toList();
    fill(
        chosen,
        factor,
        free,
        Comparator.<Integer>comparingLong(id -> rackMates(id, chosen)).thenComparing(this::loadOf));
    return chosen;
  }

  private List<Integer> lower(Partition partition, int factor) {
    List<Integer> replicas = partition.replicas();
    List<Integer> kept = new ArrayList<>();
    // False sorts first, so each line names a reason to be dropped.
    fill(
        kept,
        factor,
        replicas,
        Comparator.<Integer, Boolean>comparing(id -> !partition.inSync().contains(id))
            .thenComparing(id -> !isUp(id))
            .thenComparing(id -> !id.equals(replicas.get(0)))
            .thenComparing(id -> rackMates(id, kept))
            .thenComparing(cordoned::contains)
            .thenComparing(this::loadOf));
    return replicas.stream().filter(kept::contains).toList();
  }

  private static void fill(
      List<Integer> chosen, int factor, List<Integer> candidates, Comparator<Integer> best) {
    for (int missing = factor - chosen.size(); missing > 0; missing--) {
      candidates.stream().filter(id -> !chosen.contains(id)).min(best).ifPresent(chosen::add);
    }
  }

  private long rackMates(int id, List<Integer> others) {
    return others.stream().filter(other -> Objects.equals(rack(other), rack(id))).count();
  }

  private @Nullable String rack(int id) {
    Broker broker = brokers.get(id);
    return broker == null ? null : broker.rack();
  }

  private int loadOf(int id) {
    return load.getOrDefault(id, 0);
  }
}

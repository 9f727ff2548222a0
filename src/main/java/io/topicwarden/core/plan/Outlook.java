package io.topicwarden.core.plan;

import static java.util.stream.Collectors.toSet;

import io.topicwarden.core.hazards.Transition;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.TopicState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns changes into effective values. Brokers can disagree on what a topic inherits, so there is
 * one result for each set of inherited values, and a change must be safe under all of them.
 */
final class Outlook {
  private final Situation situation;
  private final List<Settings> inherited;

  Outlook(Situation situation, Cluster cluster) {
    this.situation = situation;
    ObservedTopic live = situation.live();
    List<Settings> brokers = new ArrayList<>(cluster.topicDefaults());
    if (brokers.isEmpty() || (live != null && hasUndescribedReplica(live, cluster))) {
      brokers.add(Settings.UNKNOWN);
    }
    // The topic's description is fresher than the brokers', but speaks for one of them only.
    this.inherited =
        live == null
            ? brokers
            : brokers.stream()
                .flatMap(
                    broker ->
                        Stream.of(
                            broker.with(live.inherited().values()),
                            live.inherited().with(broker.values())))
                .distinct()
                .toList();
  }

  /** What a removed override falls back to, for showing to a person. */
  Settings fallback() {
    return inherited.get(0);
  }

  List<Subject> subjects(List<? extends Change> changes) {
    ObservedTopic live = situation.live();
    int brokers = situation.cluster().brokers().size();
    return inherited.stream()
        .map(
            base ->
                new Subject(
                    situation.desired(),
                    live == null ? null : after(base, List.of(), live.replicationFactor()),
                    after(base, changes, live == null ? null : live.replicationFactor()),
                    brokers))
        .toList();
  }

  List<Transition> transitions(ObservedTopic live, List<? extends Change> changes) {
    // Replicas that a recorded move gives up were ruled on when it began.
    int factor =
        Objects.equals(situation.movingTo(), situation.desired().replicationFactor())
                && situation.movingTo() != null
            ? situation.movingTo()
            : live.highestReplicationFactor();
    return inherited.stream()
        .map(
            base ->
                new Transition(live, after(base, List.of(), factor), after(base, changes, factor)))
        .toList();
  }

  private TopicState after(
      Settings base, List<? extends Change> changes, @Nullable Integer factorNow) {
    ObservedTopic live = situation.live();
    Map<String, String> overrides = new HashMap<>(live == null ? Map.of() : live.overrides());
    Integer partitions =
        live == null ? situation.cluster().defaultPartitions() : Integer.valueOf(live.partitions());
    Integer factor = live == null ? situation.cluster().defaultReplicationFactor() : factorNow;
    for (Change change : changes) {
      if (change instanceof Change.Create create) {
        overrides.putAll(create.config());
        partitions = create.partitions() == null ? partitions : create.partitions();
        factor = create.replicationFactor() == null ? factor : create.replicationFactor();
      } else if (change instanceof Change.Configure configure) {
        overrides.compute(configure.key(), (key, old) -> configure.to());
      } else if (change instanceof Change.AddPartitions add) {
        partitions = add.to();
      } else if (change instanceof Change.Replicate replicate) {
        factor = replicate.to();
      }
    }
    return new TopicState(partitions, factor, base.with(overrides));
  }

  private static boolean hasUndescribedReplica(ObservedTopic live, Cluster cluster) {
    Set<Integer> described =
        cluster.brokers().stream()
            .filter(broker -> !broker.config().isEmpty())
            .map(Broker::id)
            .collect(toSet());
    return live.layout().stream()
        .anyMatch(partition -> !described.containsAll(partition.replicas()));
  }
}

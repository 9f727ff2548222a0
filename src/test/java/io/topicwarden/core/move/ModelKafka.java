package io.topicwarden.core.move;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Settings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One topic as a controller treats it, with an inherited min ISR of 2. */
final class ModelKafka {
  final List<Partition> layout = new ArrayList<>();
  final Map<String, String> overrides = new TreeMap<>();

  ModelKafka(List<List<Integer>> replicas) {
    replicas.forEach(ids -> layout.add(settled(layout.size(), ids, ids)));
  }

  ObservedTopic read() {
    Map<String, String> inherited =
        overrides.containsKey(ConfigKeys.MIN_ISR) ? Map.of() : Map.of(ConfigKeys.MIN_ISR, "2");
    return ObservedTopic.of(
        "orders", "id", List.copyOf(layout), Map.copyOf(overrides), new Settings(inherited));
  }

  /** What a lagging broker says, beside the controller's current list of moves. */
  ObservedTopic readThrough(ObservedTopic cache) {
    List<Partition> seen =
        cache.layout().stream()
            .map(
                old -> {
                  Partition now = layout.get(old.index());
                  return new Partition(
                      old.index(),
                      old.leader(),
                      now.isMoving() ? now.replicas() : old.replicas(),
                      old.inSync(),
                      now.adding(),
                      now.removing());
                })
            .toList();
    return ObservedTopic.of("orders", "id", seen, cache.overrides(), cache.inherited());
  }

  void edit(List<Edit> edits) {
    for (Edit edit : edits) {
      Set<String> list =
          new LinkedHashSet<>(List.of(overrides.getOrDefault(edit.key(), "").split(",")));
      list.remove("");
      switch (edit.kind()) {
        case SET -> list = Set.of(edit.value());
        case DELETE -> list = null;
        case APPEND -> list.addAll(List.of(edit.value().split(",")));
        case SUBTRACT -> list.removeAll(List.of(edit.value().split(",")));
      }
      if (list == null) {
        overrides.remove(edit.key());
      } else {
        overrides.put(edit.key(), String.join(",", list));
      }
    }
  }

  void submit(int index, List<Integer> target) {
    Partition now = layout.get(index);
    List<Integer> removing = without(now.replicas(), target);
    List<Integer> all = Stream.concat(target.stream(), removing.stream()).toList();
    layout.set(
        index,
        new Partition(
            index, now.leader(), all, now.inSync(), without(target, now.replicas()), removing));
    completeIfDue(index);
  }

  void cancel(int index) {
    Partition now = layout.get(index);
    layout.set(
        index,
        settled(index, without(now.replicas(), now.adding()), without(now.inSync(), now.adding())));
  }

  /** One more replica of the partition catches up. */
  void catchUp(int index) {
    Partition now = layout.get(index);
    inSync(
        index,
        Stream.concat(
                now.inSync().stream(), without(now.replicas(), now.inSync()).stream().limit(1))
            .toList());
    completeIfDue(index);
  }

  void inSync(int index, List<Integer> ids) {
    Partition now = layout.get(index);
    layout.set(
        index,
        new Partition(
            index,
            ids.isEmpty() ? null : ids.get(0),
            now.replicas(),
            ids,
            now.adding(),
            now.removing()));
  }

  boolean takesWrites() {
    long minIsr = read().state().settings().number(ConfigKeys.MIN_ISR).orElseThrow();
    return layout.stream()
        .allMatch(p -> p.inSync().size() >= Math.min(minIsr, p.replicas().size()));
  }

  private void completeIfDue(int index) {
    Partition now = layout.get(index);
    List<Integer> inSync = without(now.inSync(), now.removing());
    if (!inSync.isEmpty() && inSync.containsAll(now.adding())) {
      layout.set(index, settled(index, without(now.replicas(), now.removing()), inSync));
    }
  }

  private static Partition settled(int index, List<Integer> replicas, List<Integer> inSync) {
    return new Partition(index, inSync.get(0), replicas, inSync, List.of(), List.of());
  }

  private static List<Integer> without(List<Integer> all, List<Integer> some) {
    return all.stream().filter(id -> !some.contains(id)).toList();
  }
}

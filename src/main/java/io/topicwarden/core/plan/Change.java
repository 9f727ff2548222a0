package io.topicwarden.core.plan;

import static java.util.stream.Collectors.joining;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One thing to do to a topic. */
public sealed interface Change {

  /** In words and human units. */
  String describe();

  /** Whether a read of the topic shows this change as made. */
  default boolean showsIn(ObservedTopic live) {
    return true;
  }

  /** A null count is left to the broker. */
  record Create(
      @Nullable Integer partitions, @Nullable Integer replicationFactor, Map<String, String> config)
      implements Change {
    @Override
    public String describe() {
      return "create the topic with partitions %s, replicationFactor %s%s"
          .formatted(
              Objects.toString(partitions, "by default"),
              Objects.toString(replicationFactor, "by default"),
              new TreeMap<>(config)
                  .entrySet().stream()
                      .map(
                          e ->
                              ", "
                                  + e.getKey()
                                  + " "
                                  + ConfigKeys.display(e.getKey(), e.getValue()))
                      .collect(joining()));
    }
  }

  /**
   * Sets an override or, with a null {@code to}, removes it.
   *
   * @param from the override now, if there is one
   * @param inherited what applies without an override, where known
   */
  record Configure(
      String key, @Nullable String from, @Nullable String to, @Nullable String inherited)
      implements Change {
    @Override
    public String describe() {
      return key + " " + show(from) + " -> " + show(to);
    }

    @Override
    public boolean showsIn(ObservedTopic live) {
      return to == null ? !live.overrides().containsKey(key) : live.has(key, to);
    }

    /** With the same effect, but setting the inherited value where this removes an override. */
    public Configure spelledOut() {
      return to == null ? new Configure(key, from, inherited, inherited) : this;
    }

    public String show(@Nullable String override) {
      if (override != null) {
        return ConfigKeys.display(key, override);
      }
      return inherited == null ? "inherited" : ConfigKeys.display(key, inherited) + " (inherited)";
    }
  }

  record AddPartitions(int from, int to) implements Change {
    @Override
    public String describe() {
      return "partitions " + from + " -> " + to;
    }

    @Override
    public boolean showsIn(ObservedTopic live) {
      return live.partitions() >= to;
    }
  }

  /** Moves replicas until every partition has {@code to}. */
  record Replicate(int from, int to) implements Change {
    @Override
    public String describe() {
      return "replicationFactor " + from + " -> " + to;
    }
  }

  record Delete(String topicId) implements Change {
    @Override
    public String describe() {
      return "delete topic id " + topicId;
    }
  }

  static <C extends Change> List<C> only(Class<C> kind, List<? extends Change> changes) {
    return changes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  static String describeAll(List<? extends Change> changes) {
    return changes.stream().map(Change::describe).collect(joining("; "));
  }
}

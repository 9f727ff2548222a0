package io.topicwarden.operator.move;

import io.topicwarden.core.move.Move;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The moves that wait for room, oldest first. They have touched nothing in Kafka, so they are kept
 * out of the record, whose size would otherwise grow with the fleet: a restart plans them again.
 */
final class Backlog {
  private static final Duration AFTER_AN_OBSTACLE = Duration.ofSeconds(3);

  private final Map<String, Move.Goal> goals = new LinkedHashMap<>();
  private final Map<String, Instant> notBefore = new HashMap<>();

  synchronized void add(Move.Goal goal) {
    goals.put(goal.topicId(), goal);
    notBefore.remove(goal.topicId());
  }

  synchronized Move.@Nullable Goal get(String topicId) {
    return goals.get(topicId);
  }

  synchronized void remove(Move.Goal goal) {
    if (goals.remove(goal.topicId(), goal)) {
      notBefore.remove(goal.topicId());
    }
  }

  /** So that one that cannot start does not stand in the way of the rest. */
  synchronized void putOff(Move.Goal goal, Instant now) {
    if (goals.remove(goal.topicId(), goal)) {
      goals.put(goal.topicId(), goal);
      notBefore.put(goal.topicId(), now.plus(AFTER_AN_OBSTACLE));
    }
  }

  synchronized List<Move.Goal> due(Predicate<Move.Goal> fit, int most, Instant now) {
    return goals.values().stream()
        .filter(
            goal -> fit.test(goal) && !now.isBefore(notBefore.getOrDefault(goal.topicId(), now)))
        .limit(Math.max(0, most))
        .toList();
  }

  synchronized List<Move.Goal> all() {
    return List.copyOf(goals.values());
  }

  synchronized boolean isEmpty() {
    return goals.isEmpty();
  }
}

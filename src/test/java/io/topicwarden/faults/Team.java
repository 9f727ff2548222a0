package io.topicwarden.faults;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.hazards.Approval;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.TopicResource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/** The owners of one topic, who edit its spec at random and approve some of what is held. */
final class Team {
  enum Habit {
    /** Writes all the time, and never approves the loss of a record. */
    CAREFUL,
    /** Writes old records now and then, and sometimes approves a cut. */
    PRUNING,
    /** Stores nothing, and keeps removing and applying its resource. */
    FLEETING
  }

  private static final Duration OLD = Duration.ofDays(20);
  private static final String LONG_RETENTION = "{time: 30d}";
  private static final Set<Hazard> LOSE_NO_RECORD =
      Set.of(Hazard.KEY_REMAP, Hazard.DURABILITY_LOSS, Hazard.WRITE_OUTAGE);

  final Habit habit;
  final TopicResource topic;
  int edits;
  int approvalsGiven;
  private boolean cutsNext;
  private final Ledgers ledgers;
  private final Map<String, String> spec = new TreeMap<>();
  private final List<String> approvals = new ArrayList<>();

  Team(Habit habit, TopicResource topic, Ledgers ledgers) {
    this.habit = habit;
    this.topic = topic;
    this.ledgers = ledgers;
    spec.putAll(
        Map.of(
            "partitions",
            "2",
            "replicationFactor",
            "3",
            "minInSyncReplicas",
            "2",
            "keyed",
            "true"));
    spec.put("retention", LONG_RETENTION);
    spec.put("deletionPolicy", habit == Habit.FLEETING ? "Delete" : "Retain");
    apply();
  }

  void fill() {
    if (habit != Habit.FLEETING) {
      ledgers.write(topic.name(), 600, OLD);
    }
  }

  void act(Random random) {
    KafkaTopic resource = topic.get();
    if (habit == Habit.FLEETING && resource != null && random.nextInt(3) == 0) {
      topic.remove();
    } else if ((resource != null && resource.isMarkedForDeletion())
        || (cutsNext && ledgers.isWriting(topic.name()))) {
      return;
    } else if (cutsNext) {
      cutsNext = false;
      spec.put("retention", "{time: 6h}");
      apply();
    } else if (resource != null && habit == Habit.PRUNING && isSafeToWriteOldRecords(resource)) {
      ledgers.write(topic.name(), 50, OLD);
      cutsNext = true;
    } else if (resource == null || !approve(resource, random)) {
      edit(random, resource);
    }
  }

  /** Old records that a retention in force or an unused approval covers would be no one's loss. */
  private boolean isSafeToWriteOldRecords(KafkaTopic resource) {
    List<String> spent =
        resource.getStatus().memory().spent().stream().map(Approval::toString).toList();
    return resource.reason().equals(Optional.of(Reason.IN_SYNC))
        && LONG_RETENTION.equals(spec.get("retention"))
        && approvals.stream()
            .filter(text -> text.startsWith("RetentionCut"))
            .allMatch(spent::contains);
  }

  private boolean approve(KafkaTopic resource, Random random) {
    List<Approval> offers =
        resource.getStatus().offered().stream()
            .filter(offer -> !approvals.contains(offer.toString()))
            .filter(
                offer ->
                    LOSE_NO_RECORD.contains(offer.hazard())
                        || (habit == Habit.PRUNING && offer.hazard() == Hazard.RETENTION_CUT))
            .toList();
    if (offers.isEmpty() || random.nextInt(4) == 0) {
      return false;
    }
    for (Approval offer : offers) {
      if (offer.hazard() == Hazard.RETENTION_CUT) {
        ledgers.forgive(topic.name());
      }
      approvals.add(offer.toString());
      approvalsGiven++;
    }
    apply();
    return true;
  }

  private void edit(Random random, KafkaTopic resource) {
    int partitions =
        resource == null ? 2 : requireNonNullElse(resource.getStatus().partitions(), 2);
    // Half of the edits withdraw what is dangerous, or everything would be held for good.
    spec.remove("mode");
    spec.remove("cleanupPolicy");
    spec.put("partitions", Integer.toString(partitions));
    spec.put("retention", LONG_RETENTION);
    switch (random.nextInt(12)) {
      case 0 -> spec.put("retention", "{time: 6h}");
      case 1 -> spec.remove("retention");
      case 2 ->
          spec.put("retention", habit == Habit.PRUNING ? "unlimited" : "{time: 30d, size: 1Ki}");
      case 3 -> spec.put("cleanupPolicy", habit == Habit.PRUNING ? "delete" : "compact");
      case 4 -> spec.put("partitions", Integer.toString(partitions < 6 ? partitions + 1 : 1));
      case 5 -> spec.put("mode", random.nextBoolean() ? "Paused" : "Observe");
      case 6, 7, 8 ->
          spec.put("replicationFactor", spec.get("replicationFactor").equals("3") ? "2" : "3");
      default ->
          spec.put(
              "config",
              random.nextBoolean() ? "{segment.ms: %dm}".formatted(1 + random.nextInt(99)) : "{}");
    }
    apply();
  }

  private void apply() {
    edits++;
    // An approval that is left in the spec is part of the test; only the oldest are tidied away.
    List<String> kept = approvals.subList(Math.max(0, approvals.size() - 50), approvals.size());
    String fields =
        spec.entrySet().stream().map(e -> e.getKey() + ": " + e.getValue()).collect(joining(", "));
    topic.apply(fields + ", " + TopicResource.approvals(kept));
  }
}

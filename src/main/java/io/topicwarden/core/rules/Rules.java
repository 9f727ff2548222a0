package io.topicwarden.core.rules;

import static io.topicwarden.core.topic.ConfigKeys.CLEANUP_POLICY;
import static io.topicwarden.core.topic.ConfigKeys.LOCAL_RETENTION_BYTES;
import static io.topicwarden.core.topic.ConfigKeys.LOCAL_RETENTION_MS;
import static io.topicwarden.core.topic.ConfigKeys.MAX_COMPACTION_LAG_MS;
import static io.topicwarden.core.topic.ConfigKeys.MIN_COMPACTION_LAG_MS;
import static io.topicwarden.core.topic.ConfigKeys.MIN_ISR;
import static io.topicwarden.core.topic.ConfigKeys.REMOTE_COPY_DISABLE;
import static io.topicwarden.core.topic.ConfigKeys.REMOTE_DELETE_ON_DISABLE;
import static io.topicwarden.core.topic.ConfigKeys.REMOTE_STORAGE;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_BYTES;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_MS;

import io.topicwarden.core.topic.Problem;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** The rules that no approval lifts. A rule passes where a value that it needs is unknown. */
public final class Rules {
  private static final long SAME_AS_RETENTION = -2;

  private static final List<Function<Subject, Optional<Problem>>> ALL =
      List.of(
          Rules::minIsrAboveFactor,
          Rules::compactionWithoutKeys,
          Rules::fewerPartitions,
          Rules::compactionLagsCrossed,
          Rules::tieredAndCompacted,
          Rules::tieringOffWithoutDelete,
          topic -> localRetentionAboveTotal(topic, LOCAL_RETENTION_MS, RETENTION_MS),
          topic -> localRetentionAboveTotal(topic, LOCAL_RETENTION_BYTES, RETENTION_BYTES));

  private Rules() {}

  public static List<Problem> check(Subject topic) {
    return ALL.stream().flatMap(rule -> rule.apply(topic).stream()).toList();
  }

  private static Optional<Problem> minIsrAboveFactor(Subject topic) {
    Integer factor = topic.after().replicationFactor();
    long minIsr = topic.settings().number(MIN_ISR).orElse(1);
    if (factor == null || minIsr <= factor) {
      return Optional.empty();
    }
    return topic.problem(
        MIN_ISR,
        ("%s is above the replication factor %d, so writes would be less durable than it says; set"
                + " minInSyncReplicas to %2$d or less, or replicationFactor to %d or more")
            .formatted(topic.describe(MIN_ISR), factor, minIsr));
  }

  private static Optional<Problem> compactionWithoutKeys(Subject topic) {
    if (!topic.settings().compacts() || Boolean.TRUE.equals(topic.desired().keyed())) {
      return Optional.empty();
    }
    return Optional.of(
        new Problem(
            "spec.keyed",
            topic.describe(CLEANUP_POLICY)
                + " needs keys, as compaction deletes records that have none; set keyed: true if"
                + " every record has a key, or use cleanupPolicy: delete"));
  }

  private static Optional<Problem> fewerPartitions(Subject topic) {
    Integer live = topic.before() == null ? null : topic.before().partitions();
    Integer wanted = topic.desired().partitions();
    if (live == null || wanted == null || wanted >= live) {
      return Optional.empty();
    }
    return Optional.of(
        new Problem(
            "spec.partitions",
            "%d is below the %d that the topic has, and Kafka cannot remove partitions; use %2$d or more"
                .formatted(wanted, live)));
  }

  private static Optional<Problem> compactionLagsCrossed(Subject topic) {
    long min = topic.settings().number(MIN_COMPACTION_LAG_MS).orElse(0);
    if (min <= topic.settings().number(MAX_COMPACTION_LAG_MS).orElse(Long.MAX_VALUE)) {
      return Optional.empty();
    }
    return topic.problem(
        MIN_COMPACTION_LAG_MS,
        "%s is above %s; lower the first or raise the second"
            .formatted(
                topic.describe(MIN_COMPACTION_LAG_MS), topic.describe(MAX_COMPACTION_LAG_MS)));
  }

  private static Optional<Problem> tieredAndCompacted(Subject topic) {
    return topic.settings().isOn(REMOTE_STORAGE) && topic.settings().compacts()
        ? topic.problem(
            REMOTE_STORAGE,
            "Kafka cannot tier a compacted topic; use cleanupPolicy: delete, or remove this key")
        : Optional.empty();
  }

  private static Optional<Problem> tieringOffWithoutDelete(Subject topic) {
    boolean wasTiered = topic.before() != null && topic.before().settings().isOn(REMOTE_STORAGE);
    if (!wasTiered
        || topic.settings().isOn(REMOTE_STORAGE)
        || topic.settings().isOn(REMOTE_DELETE_ON_DISABLE)) {
      return Optional.empty();
    }
    return topic.problem(
        REMOTE_STORAGE,
        "the topic is tiered, and Kafka ends that only by deleting the remote data; keep it true"
            + " (with %s: true to stop copying), or set %s: true"
                .formatted(REMOTE_COPY_DISABLE, REMOTE_DELETE_ON_DISABLE));
  }

  private static Optional<Problem> localRetentionAboveTotal(
      Subject topic, String localKey, String totalKey) {
    long local = topic.settings().number(localKey).orElse(SAME_AS_RETENTION);
    OptionalLong known = topic.settings().number(totalKey);
    if (!topic.settings().isOn(REMOTE_STORAGE) || local == SAME_AS_RETENTION || known.isEmpty()) {
      return Optional.empty();
    }
    long total = known.getAsLong();
    String both = topic.describe(localKey) + " %s " + topic.describe(totalKey);
    if (total >= 0 && (local < 0 || local > total)) {
      return topic.problem(localKey, both.formatted("is above") + "; lower it or remove it");
    } else if (local != total && topic.settings().isOn(REMOTE_COPY_DISABLE)) {
      return topic.problem(
          localKey,
          both.formatted("differs from")
              + " while nothing is copied; make them equal or remove it");
    }
    return Optional.empty();
  }
}

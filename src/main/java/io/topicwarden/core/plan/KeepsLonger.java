package io.topicwarden.core.plan;

import static io.topicwarden.core.topic.ConfigKeys.CLEANUP_POLICY;
import static io.topicwarden.core.topic.ConfigKeys.MIN_COMPACTION_LAG_MS;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_BYTES;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_MS;
import static io.topicwarden.core.topic.ConfigKeys.TOMBSTONE_RETENTION_MS;
import static java.util.Objects.requireNonNull;

import io.topicwarden.core.rules.Rules;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.TopicState;
import java.util.List;
import java.util.stream.Stream;

/**
 * Picks the changes that only keep records longer. They are made whatever else is stopped: while
 * one waited, the old limit would go on deleting.
 */
public final class KeepsLonger {
  private KeepsLonger() {}

  /** For when Kafka has refused the changes as a whole. */
  public static List<Change> among(Situation situation, List<Change> changes) {
    return among(situation, new Outlook(situation, situation.cluster()), changes);
  }

  static List<Change> among(Situation situation, Outlook outlook, List<Change> changes) {
    if (!situation.isOwned() || !situation.desired().errors().isEmpty()) {
      return List.of();
    }
    return Change.only(Change.Configure.class, changes).stream()
        .filter(
            change ->
                outlook.subjects(List.of(change)).stream()
                    .allMatch(
                        topic -> keepsLonger(change.key(), topic) && isLegal(situation, topic)))
        .map(Change.class::cast)
        .toList();
  }

  private static boolean keepsLonger(String key, Subject topic) {
    Settings before = requireNonNull(topic.before()).settings();
    Settings after = topic.after().settings();
    if (before.get(key).isEmpty() || after.get(key).isEmpty()) {
      return false;
    }
    return switch (key) {
      case RETENTION_MS, RETENTION_BYTES, TOMBSTONE_RETENTION_MS, MIN_COMPACTION_LAG_MS ->
          amount(after, key) > amount(before, key);
      case CLEANUP_POLICY ->
          !before.get(key).equals(after.get(key))
              && (before.deletes() || !after.deletes())
              && (before.compacts() || !after.compacts());
      default -> false;
    };
  }

  private static long amount(Settings settings, String key) {
    long amount = settings.number(key).orElse(-1);
    return amount < 0 ? Long.MAX_VALUE : amount;
  }

  /** Whether this change, taken alone, breaks nothing that is not broken already. */
  private static boolean isLegal(Situation situation, Subject topic) {
    TopicState before = requireNonNull(topic.before());
    Subject unchanged = new Subject(topic.desired(), before, before, topic.brokers());
    return fieldsAtFault(situation, unchanged).containsAll(fieldsAtFault(situation, topic));
  }

  private static List<String> fieldsAtFault(Situation situation, Subject topic) {
    return Stream.concat(
            Rules.check(topic).stream(),
            situation.policy().judge(topic, false).violations().stream())
        .map(Problem::field)
        .toList();
  }
}

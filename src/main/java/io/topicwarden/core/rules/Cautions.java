package io.topicwarden.core.rules;

import static io.topicwarden.core.topic.ConfigKeys.MAX_COMPACTION_LAG_MS;
import static io.topicwarden.core.topic.ConfigKeys.MAX_MESSAGE_BYTES;
import static io.topicwarden.core.topic.ConfigKeys.MIN_ISR;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_BYTES;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_MS;
import static io.topicwarden.core.topic.ConfigKeys.SEGMENT_MS;
import static io.topicwarden.core.topic.ConfigKeys.UNCLEAN_ELECTION;

import io.topicwarden.core.topic.Durations;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.TopicState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Warnings about settings that are legal and rarely meant. */
public final class Cautions {
  private static final int FAR_ABOVE = 10;
  private static final String LOWERED = "the message size limit is lowered";

  private static final List<Function<Subject, Optional<Problem>>> ALL =
      List.of(
          Cautions::noBrokerMayFail,
          Cautions::singleReplica,
          Cautions::uncleanElection,
          topic -> retentionWithoutDelete(topic, RETENTION_MS),
          topic -> retentionWithoutDelete(topic, RETENTION_BYTES),
          Cautions::shortRetention,
          Cautions::nothingRetained,
          Cautions::segmentOutlivesLimit,
          Cautions::smallerMessages);

  private Cautions() {}

  public static List<Problem> check(Subject topic) {
    return ALL.stream().flatMap(caution -> caution.apply(topic).stream()).toList();
  }

  /** Whether a warning is about a change, and so cannot be derived again once that is made. */
  public static boolean isAboutAChange(String warning) {
    return warning.contains(LOWERED);
  }

  private static Optional<Problem> noBrokerMayFail(Subject topic) {
    Integer factor = topic.after().replicationFactor();
    return factor != null && factor > 1 && topic.settings().number(MIN_ISR).orElse(1) == factor
        ? topic.problem(
            MIN_ISR,
            topic.describe(MIN_ISR)
                + " equals the replication factor, so acks=all writes stop when any one broker"
                + " does")
        : Optional.empty();
  }

  private static Optional<Problem> singleReplica(Subject topic) {
    return Objects.equals(topic.after().replicationFactor(), 1) && topic.brokers() >= 3
        ? Optional.of(
            new Problem(
                "spec.replicationFactor",
                "a single replica is lost with its broker; this cluster has room for 3"))
        : Optional.empty();
  }

  private static Optional<Problem> uncleanElection(Subject topic) {
    return topic.settings().isOn(UNCLEAN_ELECTION)
        ? topic.problem(
            UNCLEAN_ELECTION,
            "unclean election lets a replica that is behind lead, which loses acknowledged records")
        : Optional.empty();
  }

  private static Optional<Problem> retentionWithoutDelete(Subject topic, String key) {
    Settings settings = topic.settings();
    return topic.declares(key) && !settings.deletes() && settings.number(key).orElse(-1) >= 0
        ? topic.problem(
            key,
            "retention has no effect unless the topic deletes; use cleanupPolicy: compact,delete")
        : Optional.empty();
  }

  private static Optional<Problem> shortRetention(Subject topic) {
    return topic.settings().limit(RETENTION_MS) < Durations.HOUR
        ? topic.problem(
            RETENTION_MS,
            topic.describe(RETENTION_MS)
                + " is under an hour: a consumer that is down for longer loses records")
        : Optional.empty();
  }

  private static Optional<Problem> nothingRetained(Subject topic) {
    return topic.settings().limit(RETENTION_BYTES) == 0
        ? topic.problem(RETENTION_BYTES, "0 deletes every record; for no limit, write unlimited")
        : Optional.empty();
  }

  private static Optional<Problem> segmentOutlivesLimit(Subject topic) {
    Settings settings = topic.settings();
    long fraction = settings.number(SEGMENT_MS).orElse(0) / FAR_ABOVE;
    boolean retention = fraction > settings.limit(RETENTION_MS);
    boolean lag =
        settings.compacts()
            && fraction > settings.number(MAX_COMPACTION_LAG_MS).orElse(Long.MAX_VALUE);
    return retention || lag
        ? topic.problem(
            SEGMENT_MS,
            "%s is far above %s, and Kafka cleans up by whole segments; shorten it"
                .formatted(
                    topic.describe(SEGMENT_MS),
                    topic.describe(retention ? RETENTION_MS : MAX_COMPACTION_LAG_MS)))
        : Optional.empty();
  }

  private static Optional<Problem> smallerMessages(Subject topic) {
    TopicState before = topic.before();
    long limit = topic.settings().number(MAX_MESSAGE_BYTES).orElse(Long.MAX_VALUE);
    return before != null && limit < before.settings().number(MAX_MESSAGE_BYTES).orElse(0)
        ? topic.problem(
            MAX_MESSAGE_BYTES,
            "%s from %s to %s; producers of larger batches will fail"
                .formatted(
                    LOWERED,
                    before.settings().display(MAX_MESSAGE_BYTES),
                    topic.settings().display(MAX_MESSAGE_BYTES)))
        : Optional.empty();
  }
}

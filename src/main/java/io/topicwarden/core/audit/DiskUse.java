package io.topicwarden.core.audit;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Settings;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The room that a topic takes on the brokers' disks, over all its replicas.
 *
 * @param bytes null where the brokers do not tell
 * @param worstCase the most that its settings let it take; null where no size limits it
 */
public record DiskUse(
    String topic,
    int partitions,
    int replicationFactor,
    @Nullable Long bytes,
    @Nullable Long worstCase) {

  public static final Comparator<DiskUse> LARGEST_FIRST =
      Comparator.<DiskUse>comparingLong(use -> -requireNonNullElse(use.bytes(), -1L))
          .thenComparing(DiskUse::topic);

  public static DiskUse of(ObservedTopic topic, Answers.@Nullable Footprint sizes) {
    Long bytes =
        sizes == null
            ? null
            : topic.layout().stream()
                .mapToLong(p -> sizes.of(p.index()) * p.replicationFactor())
                .sum();
    return new DiskUse(
        topic.name(), topic.partitions(), topic.replicationFactor(), bytes, worstCase(topic));
  }

  /** Kafka deletes whole segments, and only while the limit's worth is left. */
  private static @Nullable Long worstCase(ObservedTopic topic) {
    Settings settings = topic.state().settings();
    long limit = settings.limit(ConfigKeys.RETENTION_BYTES);
    long local = settings.number(ConfigKeys.LOCAL_RETENTION_BYTES).orElse(-1);
    if (settings.isOn(ConfigKeys.REMOTE_STORAGE) && local >= 0) {
      limit = Math.min(limit, local);
    }
    long replicas = topic.layout().stream().mapToLong(Partition::replicationFactor).sum();
    long segment = settings.number(ConfigKeys.SEGMENT_BYTES).orElse(1L << 30);
    return limit >= Long.MAX_VALUE / replicas - segment ? null : (limit + segment) * replicas;
  }
}

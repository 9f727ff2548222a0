package io.topicwarden.core.topic;

import io.topicwarden.core.topic.ConfigKey.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kafka's topic-level keys. A test holds this table against the broker's own. */
public final class ConfigKeys {
  /** How a message shows an empty value. */
  public static final String EMPTY = "\"\"";

  public static final String CLEANUP_POLICY = "cleanup.policy";
  public static final String RETENTION_MS = "retention.ms";
  public static final String RETENTION_BYTES = "retention.bytes";
  public static final String SEGMENT_MS = "segment.ms";
  public static final String SEGMENT_BYTES = "segment.bytes";
  public static final String MIN_ISR = "min.insync.replicas";
  public static final String UNCLEAN_ELECTION = "unclean.leader.election.enable";
  public static final String MAX_MESSAGE_BYTES = "max.message.bytes";
  public static final String TOMBSTONE_RETENTION_MS = "delete.retention.ms";
  public static final String MIN_COMPACTION_LAG_MS = "min.compaction.lag.ms";
  public static final String MAX_COMPACTION_LAG_MS = "max.compaction.lag.ms";
  public static final String REMOTE_STORAGE = "remote.storage.enable";
  public static final String REMOTE_COPY_DISABLE = "remote.log.copy.disable";
  public static final String REMOTE_DELETE_ON_DISABLE = "remote.log.delete.on.disable";
  public static final String LOCAL_RETENTION_MS = "local.retention.ms";
  public static final String LOCAL_RETENTION_BYTES = "local.retention.bytes";
  public static final String LEADER_THROTTLE = "leader.replication.throttled.replicas";
  public static final String FOLLOWER_THROTTLE = "follower.replication.throttled.replicas";

  /** Set by whoever moves partitions, so never taken for drift. */
  public static final Set<String> THROTTLES = Set.of(LEADER_THROTTLE, FOLLOWER_THROTTLE);

  private static final long INT = Integer.MAX_VALUE;
  private static final long LONG = Long.MAX_VALUE;

  private static final Map<String, ConfigKey> KNOWN =
      Stream.of(
              words(CLEANUP_POLICY, Kind.SET, "delete", "compact"),
              duration(RETENTION_MS, -1, 7 * Durations.DAY),
              number(RETENTION_BYTES, Kind.SIZE, Long.MIN_VALUE, LONG, -1),
              duration(SEGMENT_MS, 1, 7 * Durations.DAY),
              number(SEGMENT_BYTES, Kind.SIZE, 1 << 20, INT, 1 << 30),
              duration("segment.jitter.ms", 0, 0),
              number("segment.index.bytes", Kind.SIZE, 4, INT, 10 << 20),
              number("index.interval.bytes", Kind.SIZE, 0, INT, 4096),
              number("flush.messages", Kind.COUNT, 1, LONG, LONG),
              duration("flush.ms", 0, LONG),
              number(MAX_MESSAGE_BYTES, Kind.SIZE, 0, INT, 1_048_588),
              number("max.decompressed.message.bytes", Kind.SIZE, 1, INT - 8, INT - 8),
              duration(TOMBSTONE_RETENTION_MS, 0, Durations.DAY),
              duration(MIN_COMPACTION_LAG_MS, 0, 0),
              duration(MAX_COMPACTION_LAG_MS, 1, LONG),
              duration("file.delete.delay.ms", 0, Durations.MINUTE),
              words("min.cleanable.dirty.ratio", Kind.RATIO, "0.5"),
              flag(UNCLEAN_ELECTION),
              number(MIN_ISR, Kind.COUNT, 1, INT, 1),
              words(
                  "compression.type",
                  Kind.CHOICE,
                  "producer",
                  "uncompressed",
                  "gzip",
                  "lz4",
                  "snappy",
                  "zstd"),
              number("compression.gzip.level", Kind.COUNT, -1, 9, -1),
              number("compression.lz4.level", Kind.COUNT, 1, 17, 9),
              number("compression.zstd.level", Kind.COUNT, -131_072, 22, 3),
              flag("preallocate"),
              words("message.timestamp.type", Kind.CHOICE, "CreateTime", "LogAppendTime"),
              duration("message.timestamp.before.max.ms", 0, LONG),
              duration("message.timestamp.after.max.ms", 0, Durations.HOUR),
              words(LEADER_THROTTLE, Kind.TEXT, ""),
              words(FOLLOWER_THROTTLE, Kind.TEXT, ""),
              flag(REMOTE_STORAGE),
              flag(REMOTE_COPY_DISABLE),
              flag(REMOTE_DELETE_ON_DISABLE),
              duration(LOCAL_RETENTION_MS, -2, -2),
              number(LOCAL_RETENTION_BYTES, Kind.SIZE, -2, LONG, -2))
          .collect(Collectors.toUnmodifiableMap(ConfigKey::name, key -> key));

  private ConfigKeys() {}

  public static Set<String> names() {
    return KNOWN.keySet();
  }

  /** A vendor's or a newer key gets units from its suffix, and is otherwise up to the broker. */
  public static ConfigKey named(String name) {
    ConfigKey known = KNOWN.get(name);
    if (known != null) {
      return known;
    }
    Kind kind =
        name.endsWith(".ms") ? Kind.DURATION : name.endsWith(".bytes") ? Kind.SIZE : Kind.TEXT;
    return new ConfigKey(name, kind, Long.MIN_VALUE, LONG, "", List.of());
  }

  /** For a message, in which an empty value would be lost. */
  public static String display(String name, String value) {
    return value.isEmpty() ? EMPTY : named(name).display(value);
  }

  private static ConfigKey duration(String name, long min, long kafkaDefault) {
    return number(name, Kind.DURATION, min, LONG, kafkaDefault);
  }

  private static ConfigKey number(String name, Kind kind, long min, long max, long kafkaDefault) {
    return new ConfigKey(name, kind, min, max, Long.toString(kafkaDefault), List.of());
  }

  private static ConfigKey flag(String name) {
    return words(name, Kind.FLAG, "false", "true");
  }

  private static ConfigKey words(String name, Kind kind, String... defaultFirst) {
    return new ConfigKey(name, kind, 0, 0, defaultFirst[0], List.of(defaultFirst));
  }
}

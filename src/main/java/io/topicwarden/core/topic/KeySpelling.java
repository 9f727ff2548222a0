package io.topicwarden.core.topic;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The topic key that a written key stands for.
 *
 * @param bareUnit the milliseconds in a bare 1, as in {@code log.retention.hours}
 */
public record KeySpelling(String key, long bareUnit) {

  private static final Map<String, KeySpelling> BROKER_SPELLINGS = brokerSpellings();
  private static final Pattern LEGAL = Pattern.compile("[a-zA-Z0-9._-]{1,249}");
  private static final Pattern TIME_UNIT =
      Pattern.compile("\\.(time|millis|msec|seconds?|secs?|minutes?|mins?|hours?|days?)$");
  private static final Pattern BROKER_ONLY =
      Pattern.compile(
          "(add|advertised|alter|authorizer|auto|background|broker|client|config|connections?"
              + "|controlled|controller|cordoned|create|default|delegation|delete\\.(topic|records)"
              + "|early|fetch|follower\\.fetch|group|initial\\.broker|inter|kafka"
              + "|leader\\.imbalance|listeners?|log|max\\.(connection|connections|incremental"
              + "|request)|metadata|metrics?|node|num|offsets?|principal|process|producer|queued"
              + "|quota|remote\\.(fetch|list|log\\.(index|manager|metadata|reader|storage))"
              + "|replica|replication\\.quota|request|sasl|security|server|share|socket|ssl"
              + "|telemetry|transaction|transactional|unclean\\.leader\\.election\\.interval"
              + "|unstable|zookeeper)(\\..*)?");
  private static final Map<String, String> TYPED_FIELDS =
      Map.of(
          "partitions", "partitions",
          "num.partitions", "partitions",
          "replicas", "replicationFactor",
          "replication.factor", "replicationFactor",
          "default.replication.factor", "replicationFactor");

  /** Refuses keys that no topic can have; leaves keys that it does not know to the broker. */
  public static KeySpelling of(String written) throws BadValue {
    if (ConfigKeys.names().contains(written)) {
      return new KeySpelling(written, 1);
    }
    KeySpelling spelling = BROKER_SPELLINGS.get(written);
    if (spelling != null) {
      return spelling;
    }
    String field = TYPED_FIELDS.get(written);
    if (field != null) {
      throw new BadValue("this is not a topic key; use the field " + field);
    }
    Optional<String> meant = nearest(written);
    if (meant.isPresent()) {
      String hint = meant.get().endsWith(".ms") ? " It takes units, such as 24h." : "";
      throw new BadValue("this is not a topic key; did you mean " + meant.get() + "?" + hint);
    } else if (BROKER_ONLY.matcher(written).matches()) {
      throw new BadValue("this is a broker setting, which no topic has; set it on the brokers");
    } else if (!LEGAL.matcher(written).matches()) {
      throw new BadValue("a key has up to 249 letters, digits, '.', '_' and '-'; correct it");
    }
    return new KeySpelling(written, 1);
  }

  /** Each broker key that topics inherit from, ahead of those that it takes precedence over. */
  public static Map<String, KeySpelling> inheritedFrom() {
    return BROKER_SPELLINGS;
  }

  public String canonical(Object written) throws BadValue {
    return ConfigKeys.named(key).canonical(written, bareUnit);
  }

  private static Optional<String> nearest(String written) {
    String dotted = Text.oneLine(written, 64).strip().toLowerCase(Locale.ROOT);
    String inMillis = TIME_UNIT.matcher(dotted.replaceAll("[_ -]", ".")).replaceFirst(".ms");
    String plain = inMillis.replaceFirst("\\.size$", ".bytes");
    return Spelling.nearest(plain, ConfigKeys.names())
        .or(
            () ->
                Spelling.nearest(plain, BROKER_SPELLINGS.keySet())
                    .map(name -> requireNonNull(BROKER_SPELLINGS.get(name)).key()));
  }

  private static Map<String, KeySpelling> brokerSpellings() {
    Map<String, KeySpelling> all = new LinkedHashMap<>();
    String[][] renamed = {
      {"log.retention.ms", ConfigKeys.RETENTION_MS},
      {"log.retention.minutes", ConfigKeys.RETENTION_MS},
      {"log.retention.hours", ConfigKeys.RETENTION_MS},
      {"log.roll.ms", ConfigKeys.SEGMENT_MS},
      {"log.roll.hours", ConfigKeys.SEGMENT_MS},
      {"log.roll.jitter.ms", "segment.jitter.ms"},
      {"log.roll.jitter.hours", "segment.jitter.ms"},
      {"log.index.size.max.bytes", "segment.index.bytes"},
      {"log.flush.interval.messages", "flush.messages"},
      {"log.flush.interval.ms", "flush.ms"},
      {"log.segment.delete.delay.ms", "file.delete.delay.ms"},
      {"log.cleaner.min.cleanable.ratio", "min.cleanable.dirty.ratio"},
      {"log.cleaner.delete.retention.ms", ConfigKeys.TOMBSTONE_RETENTION_MS},
      {"log.cleaner.min.compaction.lag.ms", ConfigKeys.MIN_COMPACTION_LAG_MS},
      {"log.cleaner.max.compaction.lag.ms", ConfigKeys.MAX_COMPACTION_LAG_MS},
      {"message.max.bytes", ConfigKeys.MAX_MESSAGE_BYTES},
    };
    for (String[] pair : renamed) {
      long unit =
          pair[0].endsWith("hours")
              ? Durations.HOUR
              : pair[0].endsWith("minutes") ? Durations.MINUTE : 1;
      all.put(pair[0], new KeySpelling(pair[1], unit));
    }
    new TreeSet<>(ConfigKeys.names())
        .forEach(key -> all.putIfAbsent("log." + key, new KeySpelling(key, 1)));
    return Collections.unmodifiableMap(all);
  }
}

package io.topicwarden.core.topic;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A broker that the cluster has registered.
 *
 * @param up false while it is fenced or gone from the metadata
 * @param config its own settings under broker keys; empty where they may not be read
 */
public record Broker(int id, @Nullable String rack, boolean up, Map<String, String> config) {

  /**
   * What a topic on this broker gets for each key that it does not override. A topic's own
   * description cannot tell: it hides a fallback that the broker gives in hours or minutes.
   */
  public Settings topicDefaults() {
    if (config.isEmpty()) {
      return Settings.UNKNOWN;
    }
    Map<String, String> defaults = new HashMap<>();
    KeySpelling.inheritedFrom()
        .forEach(
            (name, spelling) -> {
              String value = config.get(name);
              if (value != null) {
                defaults.putIfAbsent(spelling.key(), scaled(value, spelling.bareUnit()));
              }
            });
    for (String key : ConfigKeys.names()) {
      String value = config.get(key);
      if (value != null || !INHERITED_SAFETY_KEYS.contains(key)) {
        defaults.putIfAbsent(key, value != null ? value : ConfigKeys.named(key).kafkaDefault());
      }
    }
    return new Settings(defaults);
  }

  /** A service that hides one of these may well have changed it, so Kafka's default is no guide. */
  private static final Set<String> INHERITED_SAFETY_KEYS =
      Set.of(
          ConfigKeys.CLEANUP_POLICY,
          ConfigKeys.RETENTION_MS,
          ConfigKeys.RETENTION_BYTES,
          ConfigKeys.TOMBSTONE_RETENTION_MS,
          ConfigKeys.MIN_COMPACTION_LAG_MS,
          ConfigKeys.MIN_ISR,
          ConfigKeys.UNCLEAN_ELECTION);

  private static String scaled(String value, long unit) {
    return unit == 1 ? value : Long.toString(Math.max(-1, Long.parseLong(value) * unit));
  }
}

package io.topicwarden.core.topic;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Effective values by Kafka key. A key is absent where its value cannot be known. */
public record Settings(Map<String, String> values) {
  public static final Settings UNKNOWN = new Settings(Map.of());

  public Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public OptionalLong number(String key) {
    String value = values.get(key);
    try {
      return value == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(value));
    } catch (NumberFormatException e) {
      return OptionalLong.empty();
    }
  }

  public boolean isOn(String key) {
    return Boolean.parseBoolean(values.get(key));
  }

  public boolean compacts() {
    return values.getOrDefault(ConfigKeys.CLEANUP_POLICY, "").contains("compact");
  }

  /** An unknown policy is taken to delete, as Kafka's default does. */
  public boolean deletes() {
    return values.getOrDefault(ConfigKeys.CLEANUP_POLICY, "delete").contains("delete");
  }

  /** The time or size limit in force: the largest long where nothing is deleted by it. */
  public long limit(String retentionKey) {
    long limit = number(retentionKey).orElse(-1);
    return deletes() && limit >= 0 ? limit : Long.MAX_VALUE;
  }

  public String display(String key) {
    return get(key).map(value -> ConfigKeys.display(key, value)).orElse("unknown");
  }

  public Settings with(Map<String, String> overrides) {
    Map<String, String> merged = new HashMap<>(values);
    merged.putAll(overrides);
    return new Settings(merged);
  }
}

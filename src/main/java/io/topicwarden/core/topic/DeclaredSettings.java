package io.topicwarden.core.topic;

import java.util.Map;
import java.util.SortedMap;

/**
 * The typed fields and {@code config} of a manifest, as one map.
 *
 * @param values canonical values by Kafka key
 * @param fields where each key was written
 */
public record DeclaredSettings(SortedMap<String, String> values, Map<String, String> fields) {

  /** The field to name in a message about a key: where it was written, or where it would go. */
  public String fieldOf(String key) {
    return fields.getOrDefault(key, SettingsReader.usualField("spec", key));
  }
}

package io.topicwarden.cli.yaml;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A mapping that knows the line of each key. */
public final class YamlMap extends LinkedHashMap<String, @Nullable Object> {
  private static final long serialVersionUID = 1;

  private final HashMap<String, Integer> lines = new HashMap<>(4);

  void put(String key, @Nullable Object value, int line) {
    put(key, value);
    lines.put(key, line);
  }

  int lineOf(String key) {
    return lines.getOrDefault(key, 0);
  }

  public @Nullable String text(String key) {
    return get(key) instanceof String text ? text : null;
  }

  /** Empty where the key is absent or holds something else. */
  public YamlMap map(String key) {
    return get(key) instanceof YamlMap map ? map : new YamlMap();
  }

  /** The entries whose values are text. */
  public Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    forEach(
        (key, value) -> {
          if (value instanceof String text) {
            texts.put(key, text);
          }
        });
    return texts;
  }
}

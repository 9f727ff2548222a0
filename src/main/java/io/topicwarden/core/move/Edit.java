package io.topicwarden.core.move;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A change to one key of a topic or a broker. Each can be made twice with the same result. */
public record Edit(Kind kind, String key, @Nullable String value) {
  public enum Kind {
    SET,
    DELETE,
    APPEND,
    SUBTRACT
  }

  static Edit to(String key, @Nullable String value) {
    return new Edit(value == null ? Kind.DELETE : Kind.SET, key, value);
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + " " + key + (value == null ? "" : " " + value);
  }
}

package io.topicwarden.core.topic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Name patterns in which {@code *} stands for any text. */
public record Globs(List<String> patterns) {
  public static final Globs NONE = new Globs(List.of());

  public static Globs of(@Nullable List<String> patterns) {
    return patterns == null ? NONE : new Globs(patterns.stream().map(String::strip).toList());
  }

  public boolean matches(String name) {
    for (String pattern : patterns) {
      if (matches(pattern, name)) {
        return true;
      }
    }
    return false;
  }

  /** Takes each literal at its first place: unlike a regular expression, this cannot explode. */
  private static boolean matches(String pattern, String name) {
    String[] literals = pattern.split("\\*", -1);
    if (literals.length == 1 || !name.startsWith(literals[0])) {
      return pattern.equals(name);
    }
    int from = literals[0].length();
    for (int i = 1; i < literals.length - 1; i++) {
      int found = name.indexOf(literals[i], from);
      if (found < 0) {
        return false;
      }
      from = found + literals[i].length();
    }
    return name.substring(from).endsWith(literals[literals.length - 1]);
  }
}

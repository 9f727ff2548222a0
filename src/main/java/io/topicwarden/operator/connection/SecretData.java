package io.topicwarden.operator.connection;

import static java.util.stream.Collectors.joining;

import io.topicwarden.core.topic.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One Secret's values as text, and the field of the spec that names it. */
final class SecretData {
  /** Finds the Secret that a field names. */
  interface Source {
    SecretData get(String field, String name) throws Unusable;
  }

  private final String field;
  private final String name;
  private final Map<String, String> values;

  SecretData(String field, String name, Map<String, String> values) {
    this.field = field;
    this.name = name;
    this.values = values;
  }

  List<String> keys() {
    return values.keySet().stream().sorted().toList();
  }

  /** The key that the spec has chosen, or else the first of the usual ones that is there. */
  String key(@Nullable String chosen, String... usual) throws Unusable {
    List<String> wanted = chosen == null ? List.of(usual) : List.of(chosen);
    for (String key : wanted) {
      if (values.containsKey(key)) {
        return key;
      }
    }
    throw Unusable.secret(
        field,
        "the Secret %s has no key %s; it has: %s"
            .formatted(
                name,
                wanted.stream().map(Text::quote).collect(joining(" or ")),
                values.isEmpty() ? "none" : Text.some(keys(), 10)));
  }

  /** Without the byte order mark and the last line break that echo and editors add. */
  String text(String key) throws Unusable {
    String text = values.getOrDefault(key, "");
    int start = text.startsWith("\uFEFF") ? 1 : 0;
    int end = text.length();
    while (end > start && "\r\n".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    if (end == start) {
      throw problem(key, "is empty");
    }
    return text.substring(start, end);
  }

  Unusable problem(String key, String problem) {
    return Unusable.secret(field, "%s in the Secret %s %s".formatted(key, name, problem));
  }
}

package io.topicwarden.cli.yaml;

import static java.util.stream.Collectors.joining;

import io.topicwarden.core.topic.Text;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes block YAML that kubectl, Helm and kustomize all read back as the same values. */
public final class YamlWriter {
  private static final Pattern PLAIN = Pattern.compile("\\w[\\w./,-]*");

  /** Text to kubectl, but a date or a number to other tools. */
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?|[\\d_.,]+");

  private final StringBuilder text = new StringBuilder();

  private YamlWriter() {}

  public static String write(List<String> comments, Map<String, ?> document) {
    YamlWriter writer = new YamlWriter();
    comments.forEach(
        line -> writer.text.append("# ").append(Text.oneLine(line, 1000)).append('\n'));
    writer.block("", document);
    return writer.text.toString();
  }

  private void block(String indent, Map<?, ?> map) {
    map.forEach(
        (key, value) -> {
          text.append(indent).append(flow(key)).append(':');
          if (value instanceof Map<?, ?> members && !members.isEmpty()) {
            text.append('\n');
            block(indent + "  ", members);
          } else {
            text.append(' ').append(flow(value)).append('\n');
          }
        });
  }

  private static String flow(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(YamlWriter::item).collect(joining(", ", "[", "]"));
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> item(entry.getKey()) + ": " + item(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    } else if (value instanceof String word) {
      boolean plain =
          PLAIN.matcher(word).matches()
              && word.equals(Scalars.resolve(word))
              && !DATE.matcher(word).matches();
      return plain ? word : quoted(word);
    }
    return String.valueOf(value);
  }

  private static String item(@Nullable Object value) {
    return value instanceof String word && word.contains(",") ? quoted(word) : flow(value);
  }

  private static String quoted(String word) {
    StringBuilder quoted = new StringBuilder("\"");
    word.codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                quoted.append('\\').append((char) c);
              } else if ((c >= ' ' && c <= '~') || Character.isLetterOrDigit(c)) {
                quoted.appendCodePoint(c);
              } else if (c == '\n') {
                quoted.append("\\n");
              } else {
                quoted.append(c > 0xffff ? "\\U%08x".formatted(c) : "\\u%04x".formatted(c));
              }
            });
    return quoted.append('"').toString();
  }
}

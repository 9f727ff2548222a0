package io.topicwarden.cli.yaml;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A whole document, or one item of a list of resources.
 *
 * @param value of maps, lists, strings, longs, doubles and booleans
 * @param remarks duplicate keys and other things that tools read differently
 */
public record Document(int line, Object value, List<Remark> remarks) {
  private static final Pattern STEP = Pattern.compile("\\[([^\\]]*)]|([^.\\[]+)");

  /** The line of a path such as {@code spec.config[retention.ms]}, or of as much as exists. */
  public int lineOf(String field) {
    int found = line;
    Object node = value;
    for (Matcher step = STEP.matcher(field); step.find(); ) {
      String name = requireNonNullElse(step.group(1), step.group());
      if (node instanceof YamlMap map) {
        String rest = field.substring(step.start());
        String key = map.containsKey(rest) ? rest : name;
        if (!map.containsKey(key)) {
          break;
        }
        found = map.lineOf(key);
        node = map.get(key);
      } else if (node instanceof YamlList list
          && name.matches("\\d{1,9}")
          && Integer.parseInt(name) < list.size()) {
        found = list.lineOf(Integer.parseInt(name));
        node = list.get(Integer.parseInt(name));
      } else {
        break;
      }
    }
    return found;
  }
}

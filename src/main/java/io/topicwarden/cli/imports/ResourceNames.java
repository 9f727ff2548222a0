package io.topicwarden.cli.imports;

import static java.util.stream.Collectors.groupingBy;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/** Legal, unique resource names for topics. */
final class ResourceNames {
  private static final int LONGEST_STEM = 230;
  private static final Pattern SEPARATORS = Pattern.compile("[._-]+");

  private ResourceNames() {}

  /**
   * By topic name. Given all of a cluster's topics, the names do not depend on which are imported.
   */
  static Map<String, String> of(Collection<String> topics) {
    Map<String, List<String>> byStem =
        topics.stream()
            .sorted()
            .collect(groupingBy(ResourceNames::stem, TreeMap::new, Collectors.toList()));
    Set<String> taken = new HashSet<>(byStem.keySet());
    Map<String, String> names = new HashMap<>();
    byStem.forEach(
        (stem, namesakes) -> {
          for (String topic : namesakes) {
            String name = stem;
            if (namesakes.size() > 1 && !topic.equals(stem)) {
              String salt = topic;
              do {
                name =
                    trimmed(stem.substring(0, Math.min(stem.length(), LONGEST_STEM)))
                        + "-"
                        + hash(salt);
                salt += "+";
              } while (!taken.add(name));
            }
            names.put(topic, name);
          }
        });
    return names;
  }

  private static String stem(String topic) {
    String joined =
        SEPARATORS
            .matcher(topic.toLowerCase(Locale.ROOT))
            .replaceAll(run -> run.group().equals(".") ? "." : "-".repeat(run.group().length()));
    String stem = trimmed(joined);
    return stem.isEmpty() ? "topic" : stem;
  }

  private static String trimmed(String name) {
    int from = 0;
    int to = name.length();
    while (from < to && !Character.isLetterOrDigit(name.charAt(from))) {
      from++;
    }
    while (from < to && !Character.isLetterOrDigit(name.charAt(to - 1))) {
      to--;
    }
    return name.substring(from, to);
  }

  private static String hash(String text) {
    CRC32 sum = new CRC32();
    sum.update(text.getBytes(StandardCharsets.UTF_8));
    return "%08x".formatted(sum.getValue());
  }
}

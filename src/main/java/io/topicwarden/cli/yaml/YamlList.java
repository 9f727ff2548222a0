package io.topicwarden.cli.yaml;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** A sequence that knows the line of each item. */
final class YamlList extends ArrayList<@Nullable Object> {
  private static final long serialVersionUID = 1;

  private final ArrayList<Integer> lines = new ArrayList<>();

  void append(@Nullable Object item, int line) {
    add(item);
    lines.add(line);
  }

  int lineOf(int index) {
    return lines.get(index);
  }
}

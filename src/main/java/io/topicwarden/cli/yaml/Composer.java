package io.topicwarden.cli.yaml;

import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.parser.Parser;

/** Builds one document's values from the parser's events, within limits. */
final class Composer {
  static final int DEEPEST = 100;
  static final int MOST_VALUES = 200_000;
  static final int MOST_ALIASED_VALUES = 1_000_000;

  /** Long text counts as several values, so that aliases cannot multiply it without bound. */
  private static final int CHARACTERS_PER_VALUE = 64;

  private static final int LONGEST_FIELD = 300;

  private static final String TAG = "tag:yaml.org,2002:";
  private static final Set<String> TYPED_TAGS =
      Set.of(TAG + "int", TAG + "float", TAG + "bool", TAG + "null");

  private record Anchored(@Nullable Object value, int values, int height) {}

  private final Parser parser;
  private final Splitter text;
  private final int firstLine;
  private final Consumer<Document> documents;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private final Deque<String> path = new ArrayDeque<>();
  private List<Remark> remarks = new ArrayList<>();
  private int values;
  private int aliasedValues;
  private int deepest;
  private boolean list;

  Composer(Parser parser, Splitter text, int firstLine, Consumer<Document> documents) {
    this.parser = parser;
    this.text = text;
    this.firstLine = firstLine;
    this.documents = documents;
  }

  void compose() {
    parser.next();
    if (parser.next().getEventId() == Event.ID.StreamEnd) {
      return;
    }
    int line = nextLine();
    Object root = node(0);
    parser.next();
    if (parser.peekEvent().getEventId() != Event.ID.StreamEnd) {
      throw Unreadable.at(nextLine(), "kubectl ignores what follows '...'; put '---' before it");
    }
    if (root != null && (!list || !remarks.isEmpty())) {
      documents.accept(new Document(line, root, remarks));
    }
  }

  private @Nullable Object node(int depth) {
    int line = nextLine();
    NodeEvent event = (NodeEvent) parser.next();
    if (event instanceof AliasEvent alias) {
      return alias(alias.getAlias().getValue(), depth, line);
    }
    int valuesBefore = values;
    int deepestBefore = deepest;
    deepest = 0;
    count(1, depth, line);
    Object value;
    if (event instanceof ScalarEvent scalar) {
      count(scalar.getValue().length() / CHARACTERS_PER_VALUE, depth, line);
      value = scalar(scalar, line);
    } else {
      value = event.getEventId() == Event.ID.MappingStart ? mapping(depth) : sequence(depth);
    }
    if (event.getAnchor().isPresent()) {
      anchors.put(
          event.getAnchor().get().getValue(),
          new Anchored(value, values - valuesBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  private @Nullable Object alias(String name, int depth, int line) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw Unreadable.at(
          line,
          Text.quote("*" + name)
              + " names no anchor above it in this document; define one, or quote it if it is"
              + " text");
    }
    aliasedValues += anchored.values();
    if (aliasedValues > MOST_ALIASED_VALUES) {
      throw Unreadable.pastLimit(
          line,
          "aliases expand to more than "
              + Text.count(MOST_ALIASED_VALUES, "value")
              + "; split the document");
    }
    count(anchored.values(), depth + anchored.height(), line);
    return anchored.value();
  }

  private void count(int more, int depth, int line) {
    values += more;
    deepest = Math.max(deepest, depth);
    if (depth > DEEPEST) {
      throw Unreadable.pastLimit(line, "it nests more than " + DEEPEST + " deep; flatten it");
    } else if (values > MOST_VALUES) {
      throw Unreadable.pastLimit(
          line,
          "with its aliases expanded, this resource has more than "
              + Text.count(MOST_VALUES, "value")
              + "; split it");
    }
  }

  private @Nullable Object scalar(ScalarEvent scalar, int line) {
    String word = scalar.getValue();
    if (!scalar.getTag().map(TYPED_TAGS::contains).orElse(scalar.isPlain())) {
      return word;
    }
    Object value = Scalars.resolve(word);
    if (value instanceof Double number && !Double.isFinite(number)) {
      remark(
          line,
          true,
          Text.quote(word) + " is no number that JSON has; for no limit, write unlimited");
    } else if (Scalars.isOctal(word)) {
      remark(
          line,
          false,
          "%s is octal, so kubectl sends %s; remove the leading zero"
              .formatted(Text.quote(word), value));
    }
    return value;
  }

  private YamlList sequence(int depth) {
    YamlList items = new YamlList();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      int line = nextLine();
      path.addLast("[" + items.size() + "]");
      items.append(node(depth + 1), line);
      path.removeLast();
    }
    parser.next();
    return items;
  }

  private YamlMap mapping(int depth) {
    YamlMap map = new YamlMap();
    Set<String> merged = Set.of();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      int line = nextLine();
      boolean plain = parser.peekEvent() instanceof ScalarEvent scalar && scalar.isPlain();
      Object written = node(depth + 1);
      if (written == null || written instanceof Map || written instanceof List) {
        throw Unreadable.at(line, "a key must be text; quote it");
      }
      String key = written.toString();
      if (written instanceof Double) {
        remark(line, true, "kubectl would round the key " + key + " as a number; quote it");
      }
      if (plain && key.equals("<<")) {
        merged = merge(node(depth + 1), map, line);
      } else if (depth == 0 && key.equals("items") && parser.checkEvent(Event.ID.SequenceStart)) {
        items();
      } else {
        path.addLast(key.contains(".") ? "[" + key + "]" : "." + key);
        if (map.containsKey(key) && (merged.isEmpty() || !merged.remove(key))) {
          String fix = depth == 0 ? "keep one, or put '---' between two resources" : "keep one";
          remark(line, true, "duplicate key, first given on line " + map.lineOf(key) + "; " + fix);
        }
        map.put(key, node(depth + 1), line);
        path.removeLast();
      }
    }
    parser.next();
    return map;
  }

  /** Returns the keys that it added, which later keys may override. */
  private Set<String> merge(@Nullable Object sources, YamlMap into, int line) {
    Set<String> added = new HashSet<>();
    for (Object item : sources instanceof List<?> all ? all : Collections.singleton(sources)) {
      if (!(item instanceof YamlMap source)) {
        throw Unreadable.at(
            line, "'<<' merges maps; give it one, such as *defaults, or a list of them");
      }
      source.forEach(
          (key, value) -> {
            if (!into.containsKey(key)) {
              into.put(key, value, source.lineOf(key));
              added.add(key);
            } else if (!added.contains(key) && !Objects.equals(value, into.get(key))) {
              remark(
                  line,
                  true,
                  "kubectl lets this merge override %s above it, and other tools do not; put '<<' first"
                      .formatted(Text.quote(key)));
            }
          });
    }
    return added;
  }

  /** To kubectl, whatever has items is a list. Each is handed on at once, to spare memory. */
  private void items() {
    list = true;
    List<Remark> ofTheList = remarks;
    parser.next();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      text.beginResource();
      values = 0;
      remarks = new ArrayList<>();
      int line = nextLine();
      Object item = node(2);
      if (item != null) {
        documents.accept(new Document(line, item, remarks));
      }
    }
    parser.next();
    remarks = ofTheList;
  }

  private void remark(int line, boolean error, String message) {
    // Only what is shown is copied: a long key may have any number of remarks below it.
    StringBuilder steps = new StringBuilder();
    for (String step : path) {
      steps.append(step, 0, Math.min(step.length(), LONGEST_FIELD + 2 - steps.length()));
    }
    String field = Text.oneLine(steps.toString().replaceFirst("^\\.", ""), LONGEST_FIELD);
    remarks.add(new Remark(line, error, new Problem(field, message)));
  }

  private int nextLine() {
    return firstLine + parser.peekEvent().getStartMark().orElseThrow().getLine();
  }
}

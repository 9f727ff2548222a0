package io.topicwarden.operator.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.topicwarden.api.Selector;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The connections that one install works on.
 *
 * @param requirements on their labels; with none, it works on all
 */
public record Shard(List<Selector.Requirement> requirements) {
  public static final Shard ALL = new Shard(List.of());

  private static final String KEY = "([A-Za-z0-9][\\w./-]*+)";
  private static final Pattern COMMA = Pattern.compile(",(?![^(]*\\))");
  private static final Pattern PRESENCE = Pattern.compile("(!?)\\s*" + KEY);
  private static final Pattern EQUALITY = Pattern.compile(KEY + "\\s*(==?|!=)\\s*([\\w.-]*)");
  private static final Pattern SET =
      Pattern.compile(KEY + "\\s+(in|notin)\\s*\\(\\s*([\\w.-]+(?:\\s*,\\s*[\\w.-]+)*+)\\s*\\)");

  /** Reads a label selector as {@code kubectl -l} takes it. */
  public static Shard parse(String text) throws BadValue {
    List<Selector.Requirement> requirements = new ArrayList<>();
    for (String term : COMMA.split(text, -1)) {
      requirements.add(requirement(term.strip()));
    }
    return new Shard(List.copyOf(requirements));
  }

  public boolean isAll() {
    return requirements.isEmpty();
  }

  public boolean includes(Map<String, String> labels) {
    return new Selector(null, requirements).matches(labels);
  }

  /** The same for the same selector, however it is spaced or ordered. */
  public String defaultLease() {
    String terms =
        requirements.stream()
            .map(term -> term.key() + " " + term.operator() + " " + term.values())
            .sorted()
            .collect(joining(","));
    return isAll()
        ? "topicwarden"
        : "topicwarden-" + UUID.nameUUIDFromBytes(terms.getBytes(UTF_8)).toString().substring(0, 8);
  }

  private static Selector.Requirement requirement(String term) throws BadValue {
    Matcher presence = PRESENCE.matcher(term);
    Matcher equality = EQUALITY.matcher(term);
    Matcher set = SET.matcher(term);
    if (presence.matches()) {
      String operator = presence.group(1).isEmpty() ? "Exists" : "DoesNotExist";
      return new Selector.Requirement(presence.group(2), operator, null);
    } else if (equality.matches()) {
      String operator = equality.group(2).equals("!=") ? "NotIn" : "In";
      return new Selector.Requirement(equality.group(1), operator, List.of(equality.group(3)));
    } else if (set.matches()) {
      List<String> values = Stream.of(set.group(3).split(",")).map(String::strip).sorted().toList();
      return new Selector.Requirement(
          set.group(1), set.group(2).equals("in") ? "In" : "NotIn", values);
    }
    throw new BadValue(
        Text.quote(term)
            + " is no label requirement; write shard=a, shard!=a, 'shard in (a,b)', shard or"
            + " '!shard'");
  }
}

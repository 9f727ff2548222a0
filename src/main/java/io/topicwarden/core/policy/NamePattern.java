package io.topicwarden.core.policy;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.Text;
import io.topicwarden.core.topic.TopicNames;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A regular expression for whole topic names. RE2 matches in linear time, whatever is written. */
final class NamePattern {
  private static final String NAMESPACE = "${namespace}";
  private static final String ANY_NAMESPACE = "[a-z0-9-]+";
  private static final int LONGEST = 512;
  private static final int LARGEST_PROGRAM = 4000;
  private static final int LARGEST_ESTIMATE = 250_000;
  private static final int MOST_CACHED = 4096;
  private static final Pattern REPEAT = Pattern.compile("\\{(?:\\d+,)?(\\d+),?\\}");

  private final String written;
  private final Map<String, Pattern> compiled = new ConcurrentHashMap<>();

  private NamePattern(String written) {
    this.written = written;
  }

  static NamePattern read(@Nullable String text) throws BadValue {
    // A YAML block scalar ends in a line break, which no name has.
    String written = requireNonNullElse(text, "").strip();
    if (written.isEmpty() || written.length() > LONGEST) {
      throw new BadValue("a pattern has 1 to " + LONGEST + " characters");
    } else if (written.replace(NAMESPACE, "").matches("(?s).*(\\$\\{|\\$\\w|\\{[{a-zA-Z]).*")) {
      throw new BadValue("the only placeholder is " + NAMESPACE + "; correct it");
    } else if (written.startsWith("*")) {
      throw new BadValue("this is a regular expression; write .* for any text");
    }
    NamePattern pattern = new NamePattern(written);
    try {
      if (estimatedSize(written) > LARGEST_ESTIMATE
          || pattern.compile("n".repeat(63)).programSize() > LARGEST_PROGRAM) {
        throw new BadValue("its counted repeats are too large; use + or * in their place");
      }
      pattern.compile(ANY_NAMESPACE);
    } catch (PatternSyntaxException e) {
      throw new BadValue("this is no RE2 regular expression: " + e.getDescription());
    }
    return pattern;
  }

  /** Where the namespace is not known, any will do. */
  boolean matches(String name, @Nullable String namespace) {
    boolean any = namespace == null || !written.contains(NAMESPACE);
    if (compiled.size() > MOST_CACHED) {
      compiled.clear();
    }
    return compiled
        .computeIfAbsent(any ? ANY_NAMESPACE : Pattern.quote(namespace), this::compile)
        .matches(name);
  }

  String show(@Nullable String namespace) {
    return Text.oneLine(namespace == null ? written : written.replace(NAMESPACE, namespace), 200);
  }

  private Pattern compile(String namespace) {
    return Pattern.compile(written.replace(NAMESPACE, "(?:" + namespace + ")"));
  }

  /** RE2 writes counted repeats out, so nested ones could fill the memory before any match. */
  private static double estimatedSize(String written) {
    double nested = 1;
    double single = 1;
    for (Matcher repeat = REPEAT.matcher(written); repeat.find(); ) {
      double count = Math.max(1, Double.parseDouble(repeat.group(1)));
      if (count > TopicNames.LONGEST) {
        return Double.MAX_VALUE;
      } else if (repeat.start() > 0 && ")}E".indexOf(written.charAt(repeat.start() - 1)) >= 0) {
        nested *= count;
      } else {
        single = Math.max(single, count);
      }
    }
    return written.length() * nested * single;
  }
}

package io.topicwarden.cli.manifest;

import static java.util.stream.Collectors.joining;

import io.topicwarden.cli.yaml.Remark;
import io.topicwarden.core.topic.Problem;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Something to tell about a place in a file.
 *
 * @param line 0 for the file as a whole
 * @param resource its name; empty where it has none
 */
public record Diagnostic(Level level, String file, int line, String resource, Problem problem) {
  public enum Level {
    ERROR,
    WARNING,
    NOTE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static final Comparator<Diagnostic> BY_PLACE =
      Comparator.comparing(Diagnostic::file).thenComparingInt(Diagnostic::line);

  static Diagnostic of(String file, String resource, Remark remark) {
    Level level = remark.error() ? Level.ERROR : Level.WARNING;
    return new Diagnostic(level, file, remark.line(), resource, remark.problem());
  }

  public boolean isError() {
    return level == Level.ERROR;
  }

  public String place() {
    return line == 0 ? file : file + ":" + line;
  }

  /** "orders: spec.partitions: the cause and the fix". */
  public String text() {
    return Stream.of(resource, problem.field(), problem.message())
        .filter(part -> !part.isEmpty())
        .collect(joining(": "));
  }
}

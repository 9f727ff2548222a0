package io.topicwarden.core.topic;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/**
 * An error or a warning about a manifest.
 *
 * @param field where it is, as a path such as {@code spec.config[retention.ms]}
 * @param message the cause and the fix
 */
public record Problem(String field, String message) {
  @Override
  public String toString() {
    return field + ": " + message;
  }

  public static String join(Collection<Problem> problems) {
    return problems.stream().map(Problem::toString).collect(joining("; "));
  }
}

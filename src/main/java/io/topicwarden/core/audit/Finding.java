package io.topicwarden.core.audit;

import java.util.Comparator;
import java.util.Locale;

/**
 * One thing that an audit found.
 *
 * @param check its kind, in one word
 * @param subject the topic, or the brokers
 */
public record Finding(Severity severity, String check, String subject, String message, String fix) {
  public enum Severity {
    /** Records are out of reach, or are less safe than the settings say. */
    CRITICAL,
    WARNING,
    INFO;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static final Comparator<Finding> WORST_FIRST =
      Comparator.comparing(Finding::severity)
          .thenComparing(Finding::check)
          .thenComparing(Finding::subject);
}

package io.topicwarden.cli.print;

import java.util.Locale;

/** The values of {@code --output}. */
public enum Format {
  TEXT,
  JSON,
  MARKDOWN,
  GITHUB;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

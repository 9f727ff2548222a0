package io.topicwarden.cli.yaml;

import io.topicwarden.core.topic.Problem;

/** A document that cannot be read on. The message gives the cause and the fix. */
final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;
  private final boolean endsFile;

  private Unreadable(int line, String message, boolean endsFile) {
    super(message, null, false, false);
    this.line = line;
    this.endsFile = endsFile;
  }

  static Unreadable at(int line, String message) {
    return new Unreadable(line, message, false);
  }

  /** Nothing more of the file is read, so that the refusal is quick. */
  static Unreadable pastLimit(int line, String message) {
    return new Unreadable(line, message, true);
  }

  boolean endsFile() {
    return endsFile;
  }

  Remark remark() {
    return new Remark(line, true, new Problem("", String.valueOf(getMessage())));
  }
}

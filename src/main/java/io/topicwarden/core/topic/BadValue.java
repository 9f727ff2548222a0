package io.topicwarden.core.topic;

/** A key or value that cannot be used. The message gives the cause and the fix. */
public final class BadValue extends Exception {
  private static final long serialVersionUID = 1;

  public BadValue(String message) {
    super(message, null, false, false);
  }
}

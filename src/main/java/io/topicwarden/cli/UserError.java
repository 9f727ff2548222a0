package io.topicwarden.cli;

/** A mistake or an obstacle that ends a command with one line and exit code 1. */
public final class UserError extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UserError(String message) {
    super(message, null, false, false);
  }
}

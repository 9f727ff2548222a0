package io.topicwarden.operator.connection;

import io.topicwarden.core.topic.Problem;
import java.util.List;

/**
 * A spec or a Secret that no client can be made from. The message holds nothing of a Secret's data.
 */
final class Unusable extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean inSpec;

  private Unusable(boolean inSpec, String message) {
    super(message, null, false, false);
    this.inSpec = inSpec;
  }

  static Unusable spec(List<Problem> problems) {
    return new Unusable(true, Problem.join(problems));
  }

  static Unusable secret(String field, String problem) {
    return new Unusable(false, field + ": " + problem);
  }

  boolean isInSpec() {
    return inSpec;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}

package io.topicwarden.operator.connection;

/**
 * A spec or a Secret that no client can be made from. The message holds nothing of a Secret's data.
 */
final class Unusable extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean inSpec;

  private Unusable(boolean inSpec, String field, String problem) {
    super(field + ": " + problem, null, false, false);
    this.inSpec = inSpec;
  }

  static Unusable spec(String field, String problem) {
    return new Unusable(true, field, problem);
  }

  static Unusable secret(String field, String problem) {
    return new Unusable(false, field, problem);
  }

  boolean isInSpec() {
    return inSpec;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}

package io.topicwarden.operator.kube;

/** The resource changed or went after it was read, so what was planned from it does not count. */
public final class Outdated extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Outdated() {
    super("the resource has changed", null, false, false);
  }
}

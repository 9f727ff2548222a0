package io.topicwarden.core.plan;

/** Where a topic stands, and why in words. */
public record Standing(Reason reason, String message) {
  public static final Standing IN_SYNC = Reason.IN_SYNC.because("Kafka matches the spec");

  public boolean isStalled() {
    return reason.phase() == Reason.Phase.STALLED;
  }
}

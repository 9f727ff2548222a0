package io.topicwarden.core.plan;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a resource is or is not Ready. */
public enum Reason {
  IN_SYNC("InSync", Phase.SETTLED),
  PROGRESSING("Progressing", Phase.RECONCILING),
  REASSIGNING("Reassigning", Phase.RECONCILING),
  KAFKA_UNAVAILABLE("KafkaUnavailable", Phase.RECONCILING),
  INVALID_SPEC("InvalidSpec", Phase.STALLED),
  POLICY_VIOLATION("PolicyViolation", Phase.STALLED),
  HELD("Held", Phase.STALLED),
  CONFLICT("Conflict", Phase.STALLED),
  PROTECTED("Protected", Phase.STALLED),
  REJECTED("Rejected", Phase.STALLED),
  NOT_APPLIED("NotApplied", Phase.STALLED),
  DRIFTED("Drifted", Phase.SETTLED),
  PAUSED("Paused", Phase.SETTLED);

  /** As kstatus sees it: under way, in need of a person, or neither. */
  public enum Phase {
    RECONCILING,
    STALLED,
    SETTLED
  }

  private final String label;
  private final Phase phase;

  Reason(String label, Phase phase) {
    this.label = label;
    this.phase = phase;
  }

  public static Optional<Reason> named(@Nullable String label) {
    return Arrays.stream(values()).filter(reason -> reason.label.equals(label)).findFirst();
  }

  public Phase phase() {
    return phase;
  }

  public Standing because(String message) {
    return new Standing(this, message);
  }

  @Override
  public String toString() {
    return label;
  }
}

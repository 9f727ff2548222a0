package io.topicwarden.core.hazards;

import java.util.Arrays;
import java.util.Optional;

/** The kinds of harm, under the names that statuses, approvals and policies use. */
public enum Hazard {
  RETENTION_CUT("RetentionCut"),
  UNKEYED_RECORDS("UnkeyedRecords"),
  HISTORY_LOSS("HistoryLoss"),
  KEY_REMAP("KeyRemap"),
  DURABILITY_LOSS("DurabilityLoss"),
  WRITE_OUTAGE("WriteOutage"),
  ADOPTION_REMOVES_CONFIG("AdoptionRemovesConfig"),
  TOPIC_IN_USE("TopicInUse"),
  STATE_LOST("StateLost");

  /** What becomes of a change that the evidence shows to be harmful, mildest first. */
  public enum Handling {
    ALLOW,
    HOLD,
    DENY
  }

  private final String label;

  Hazard(String label) {
    this.label = label;
  }

  public static Optional<Hazard> named(String label) {
    return Arrays.stream(values()).filter(h -> h.label.equalsIgnoreCase(label)).findFirst();
  }

  @Override
  public String toString() {
    return label;
  }
}

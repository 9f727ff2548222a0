package io.topicwarden.core.hazards;

import org.jspecify.annotations.Nullable;

/**
 * A change that waits for a person.
 *
 * @param finding what the change would do, or why that is unknown
 * @param known false where the evidence could not be had
 * @param offer the text that lets it through; null where a policy denies the hazard
 */
public record Hold(Hazard hazard, String finding, boolean known, @Nullable Approval offer) {

  public String message() {
    String gap = finding.endsWith("\n") ? "" : ". ";
    return finding
        + gap
        + (offer == null
            ? "A policy denies " + hazard + ", so no approval lifts this"
            : "To go ahead, add this to spec.approvals: " + offer);
  }
}

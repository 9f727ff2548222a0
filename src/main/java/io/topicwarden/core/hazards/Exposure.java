package io.topicwarden.core.hazards;

import java.util.Optional;

/**
 * A change that may be a hazard, depending on the evidence.
 *
 * @param target the values that the change ends in, which an approval must name
 * @param change the change in words, as the subject of a sentence
 */
public record Exposure(Hazard hazard, String target, String change, Verdict verdict) {

  /** Says what the change would do, starting with a verb; empty where it would harm nothing. */
  public interface Verdict {
    Optional<String> harm(Evidence evidence) throws NoEvidence;
  }

  /** For harm that only stored records can suffer. */
  static Exposure ofRecords(Hazard hazard, String target, String change, Verdict verdict) {
    return new Exposure(
        hazard,
        target,
        change,
        evidence -> evidence.extent().isEmpty() ? Optional.empty() : verdict.harm(evidence));
  }
}

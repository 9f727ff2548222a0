package io.topicwarden.core.hazards;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.topic.Text;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** More partitions on a topic with keyed records: a key's new records leave its old ones behind. */
final class KeyRemap {
  private KeyRemap() {}

  static Optional<Exposure> of(Transition change) {
    int from = change.live().partitions();
    int to = requireNonNullElse(change.after().partitions(), from);
    return to > from
        ? Optional.of(
            change.exposure(
                Hazard.KEY_REMAP,
                List.of(Transition.PARTITIONS),
                evidence -> harm(from, to, evidence)))
        : Optional.empty();
  }

  private static Optional<String> harm(int from, int to, Evidence evidence) throws NoEvidence {
    Answers.KeyScan scan = evidence.get(new Question.AnyKey());
    if (scan.records() == scan.unkeyed()) {
      scan.requireComplete();
      return Optional.empty();
    }
    // A hash leaves the same remainder for both counts in gcd out of every `to` cases.
    double staying = BigInteger.valueOf(from).gcd(BigInteger.valueOf(to)).doubleValue() / to;
    return Optional.of(
        "would send about %s of the keys to another partition than their stored records, breaking their order"
            .formatted(Text.percent(1 - staying)));
  }
}

package io.topicwarden.core.hazards;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Text;
import java.util.List;
import java.util.Optional;

/** Compaction is switched on over records with no key, which the cleaner deletes. */
final class UnkeyedRecords {
  private UnkeyedRecords() {}

  static Optional<Exposure> of(Transition change) {
    return change.startsCompacting()
        ? Optional.of(
            change.exposure(
                Hazard.UNKEYED_RECORDS, List.of(ConfigKeys.CLEANUP_POLICY), UnkeyedRecords::harm))
        : Optional.empty();
  }

  private static Optional<String> harm(Evidence evidence) throws NoEvidence {
    Answers.KeyScan scan = evidence.get(new Question.Keys());
    Answers.Position first = scan.firstUnkeyed();
    if (first == null) {
      scan.requireComplete();
      return Optional.empty();
    }
    return Optional.of(
        "would delete %s with no key, such as the one at partition %d, offset %d (%s)"
            .formatted(
                Text.count(scan.unkeyed(), "record"),
                first.partition(),
                first.offset(),
                scan.coverage()));
  }
}

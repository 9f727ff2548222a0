package io.topicwarden.core.hazards;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compaction starts over repeated keys or tombstones, or comes sooner while a group lags. */
final class HistoryLoss {
  private HistoryLoss() {}

  static Optional<Exposure> of(Transition change) {
    if (change.startsCompacting()) {
      return Optional.of(
          change.exposure(
              Hazard.HISTORY_LOSS, List.of(ConfigKeys.CLEANUP_POLICY), HistoryLoss::compacted));
    }
    List<String> lowered =
        Stream.of(ConfigKeys.TOMBSTONE_RETENTION_MS, ConfigKeys.MIN_COMPACTION_LAG_MS)
            .filter(change::lowers)
            .toList();
    return change.after().settings().compacts() && !lowered.isEmpty()
        ? Optional.of(change.exposure(Hazard.HISTORY_LOSS, lowered, HistoryLoss::overtaken))
        : Optional.empty();
  }

  private static Optional<String> compacted(Evidence evidence) throws NoEvidence {
    Answers.KeyScan scan = evidence.get(new Question.Keys());
    long lost = Math.min(scan.records(), scan.superseded() + scan.tombstones());
    if (lost == 0) {
      scan.requireComplete();
      if (scan.uncompared() != null) {
        throw NoEvidence.because(scan.uncompared());
      }
      return Optional.empty();
    }
    return Optional.of(
        "would remove about %s of the records: %s of repeated keys and %s (%s)"
            .formatted(
                Text.percent((double) lost / scan.records()),
                Text.count(scan.superseded(), "earlier value"),
                Text.count(scan.tombstones(), "tombstone"),
                scan.coverage()));
  }

  private static Optional<String> overtaken(Evidence evidence) throws NoEvidence {
    Answers.Extent extent = evidence.extent();
    List<String> behind =
        evidence.get(new Question.Groups()).groups().stream()
            .filter(group -> group.lag(extent) > 0)
            .map(group -> group.label() + " lags by about " + Text.roughly(group.lag(extent)))
            .toList();
    return behind.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "would let the cleaner remove values or tombstones before they are read: "
                + Text.some(behind, 5));
  }
}

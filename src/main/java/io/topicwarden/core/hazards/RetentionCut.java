package io.topicwarden.core.hazards;

import static io.topicwarden.core.topic.ConfigKeys.CLEANUP_POLICY;
import static io.topicwarden.core.topic.ConfigKeys.REMOTE_STORAGE;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_BYTES;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_MS;

import io.topicwarden.core.hazards.Answers.AgeScan;
import io.topicwarden.core.hazards.Answers.Extent;
import io.topicwarden.core.hazards.Answers.Footprint;
import io.topicwarden.core.topic.Durations;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.Sizes;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A lower time or size limit, or the end of tiering, with stored records outside the new limit. */
final class RetentionCut {
  private RetentionCut() {}

  static Optional<Exposure> of(Transition change) {
    Settings before = change.before().settings();
    Settings after = change.after().settings();
    List<String> cut = new ArrayList<>();
    for (String key : List.of(RETENTION_MS, RETENTION_BYTES)) {
      if (after.limit(key) < before.limit(key)) {
        cut.add(key);
      }
    }
    if (!cut.isEmpty() && !before.deletes()) {
      cut.add(0, CLEANUP_POLICY);
    }
    if (before.isOn(REMOTE_STORAGE) && !after.isOn(REMOTE_STORAGE)) {
      cut.add(REMOTE_STORAGE);
    }
    return cut.isEmpty()
        ? Optional.empty()
        : Optional.of(
            change.exposure(Hazard.RETENTION_CUT, cut, evidence -> harm(cut, after, evidence)));
  }

  private static Optional<String> harm(List<String> cut, Settings after, Evidence evidence)
      throws NoEvidence {
    if (cut.contains(REMOTE_STORAGE)) {
      return Optional.of(
          "would delete all remote data: up to "
              + Text.roughly(evidence.extent().span())
              + " records, less those still on the brokers' disks");
    }
    List<String> losses = new ArrayList<>();
    if (cut.contains(RETENTION_MS)) {
      tooOld(after.limit(RETENTION_MS), evidence).ifPresent(losses::add);
    }
    if (cut.contains(RETENTION_BYTES)) {
      if (after.isOn(REMOTE_STORAGE)) {
        throw NoEvidence.because("Kafka does not report the size of a topic's remote data");
      }
      tooMany(after.limit(RETENTION_BYTES), evidence).ifPresent(losses::add);
    }
    return losses.isEmpty() ? Optional.empty() : Optional.of(String.join(", and ", losses));
  }

  private static Optional<String> tooOld(long limit, Evidence evidence) throws NoEvidence {
    AgeScan ages = evidence.get(new Question.Ages(limit));
    if (ages.expired() == 0) {
      return Optional.empty();
    }
    Extent extent = evidence.extent();
    String bytes =
        evidence
            .ifAvailable(new Question.Bytes())
            .map(
                footprint ->
                    " (about " + bytesBefore(ages.expiredBefore(), extent, footprint) + ")")
            .orElse("");
    return Optional.of(
        "would expire %s%s, the oldest from %s ago%s"
            .formatted(
                ages.exact() ? Text.count(ages.expired(), "record") : about(ages.expired()),
                bytes,
                Durations.roughly(ages.oldestAgeMillis()),
                unread(ages.expiredBefore(), ages.expired(), evidence)));
  }

  private static Optional<String> tooMany(long limit, Evidence evidence) throws NoEvidence {
    Extent extent = evidence.extent();
    Footprint footprint = evidence.get(new Question.Bytes());
    Map<Integer, Long> deletedBefore = new TreeMap<>();
    footprint
        .bytes()
        .forEach(
            (partition, bytes) -> {
              long span = extent.end(partition) - extent.start(partition);
              if (bytes > limit && span > 0) {
                long over = (long) Math.ceil(span * (1 - (double) limit / bytes));
                deletedBefore.put(partition, extent.start(partition) + Math.max(1, over));
              }
            });
    if (deletedBefore.isEmpty()) {
      return Optional.empty();
    }
    long records = extent.spanBefore(deletedBefore);
    return Optional.of(
        "would delete %s (about %s), the oldest of %s%s"
            .formatted(
                about(records),
                bytesBefore(deletedBefore, extent, footprint),
                Text.count(deletedBefore.size(), "partition"),
                unread(deletedBefore, records, evidence)));
  }

  private static String about(long records) {
    return "about " + Text.roughly(records) + (records == 1 ? " record" : " records");
  }

  /** Takes a partition's records to be of one size. */
  private static String bytesBefore(Map<Integer, Long> limits, Extent extent, Footprint footprint) {
    double bytes = 0;
    for (Map.Entry<Integer, Long> limit : limits.entrySet()) {
      int partition = limit.getKey();
      double span = Math.max(1, extent.end(partition) - extent.start(partition));
      double share = (limit.getValue() - extent.start(partition)) / span;
      bytes += footprint.of(partition) * Math.min(1, share);
    }
    return Sizes.roughly((long) bytes);
  }

  private static String unread(Map<Integer, Long> limits, long records, Evidence evidence)
      throws NoEvidence {
    Optional<Answers.Readers> readers = evidence.ifAvailable(new Question.Groups());
    if (readers.isEmpty()) {
      return "; which groups have read them is unknown";
    }
    List<String> behind = new ArrayList<>();
    for (Answers.Group group : readers.get().groups()) {
      long unread = Math.min(records, group.unread(limits, evidence.extent()));
      if (unread > 0) {
        behind.add(group.label() + " has not read about " + Text.roughly(unread) + " of them");
      }
    }
    return behind.isEmpty() ? "" : "; " + Text.some(behind, 5);
  }
}

package io.topicwarden.operator.topic;

import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.core.topic.ObservedTopic;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The scans behind a hold, kept so that each recheck need not read the records again. They may only
 * keep a hold in place: a change goes ahead on fresh evidence alone.
 *
 * @param starts the log start offsets then; records found stay there until these move
 * @param conclusive false where a scan failed or was cut short, and might do better next time
 */
record HeldScans(
    Evidence scans,
    String topicId,
    ScanBudget budget,
    Map<Integer, Long> starts,
    boolean conclusive,
    long began,
    long ended) {

  /** Reading again takes at most one part in this many of the time. */
  private static final int THRIFT = 20;

  /** The cleaner removes records without moving a start offset. */
  private static final Duration LONGEST_KEPT = Duration.ofMinutes(30);

  boolean standFor(ObservedTopic live, ScanBudget budgetNow, Answers.Extent extent) {
    long age = System.nanoTime() - ended;
    boolean unchanged =
        conclusive && starts.equals(extent.starts()) && age < LONGEST_KEPT.toNanos();
    return topicId.equals(live.id())
        && budget.equals(budgetNow)
        && (unchanged || age < Math.max(TimeUnit.SECONDS.toNanos(2), THRIFT * (ended - began)));
  }
}

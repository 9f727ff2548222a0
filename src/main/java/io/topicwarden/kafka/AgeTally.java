package io.topicwarden.kafka;

import io.topicwarden.core.hazards.Answers.AgeScan;
import io.topicwarden.core.hazards.Answers.Extent;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Counts the records that are older than a limit. */
final class AgeTally implements RecordScanner.Tally {
  /** Once one record is too old the change is held; past this many, offsets give the rest. */
  private static final long COUNTED_EXACTLY = 100_000;

  private final long now;
  private final long cutoff;
  private final Map<Integer, Long> expiredBefore = new HashMap<>();
  private long records;
  private long expired;
  private long oldest;

  AgeTally(long now, long limitMillis) {
    this.now = now;
    this.cutoff = Math.max(0, now - limitMillis); // Kafka takes a negative time for a sentinel.
    this.oldest = cutoff;
  }

  /** A record with no timestamp has -1, and so counts as old. */
  @Override
  public void add(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    records++;
    if (record.timestamp() < cutoff) {
      expired++;
      expiredBefore.put(record.partition(), record.offset() + 1);
      oldest = record.timestamp() < 0 ? oldest : Math.min(oldest, record.timestamp());
    }
  }

  @Override
  public boolean hasSeenEnough() {
    return foundAny() && records >= COUNTED_EXACTLY;
  }

  boolean foundAny() {
    return expired > 0;
  }

  long cutoff() {
    return cutoff;
  }

  AgeScan exact() {
    return new AgeScan(expired, true, now - oldest, expiredBefore);
  }

  /** {@code firstKept} has -1 for a partition with no record as young as the cutoff. */
  AgeScan estimate(Extent extent, Map<Integer, Long> firstKept) {
    Map<Integer, Long> before = new HashMap<>();
    firstKept.forEach(
        (index, offset) -> before.put(index, offset < 0 ? extent.end(index) : offset));
    long estimate = Math.max(expired, extent.spanBefore(before));
    expiredBefore.forEach((index, offset) -> before.merge(index, offset, Math::max));
    return new AgeScan(estimate, false, now - oldest, before);
  }
}

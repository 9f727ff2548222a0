package io.topicwarden.kafka;

import io.topicwarden.core.hazards.Answers.Extent;
import io.topicwarden.core.hazards.Answers.KeyScan;
import io.topicwarden.core.hazards.Answers.Position;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.core.topic.Text;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Counts missing keys, repeated keys and tombstones. */
final class KeyTally implements RecordScanner.Tally {
  /** Scans that need a large table take turns, so that memory is that of one. */
  private static final Semaphore LARGE_TABLE = new Semaphore(1, true);

  private static final long LARGE = 250_000;

  /** Null where one keyed record is all that is asked for. */
  private final @Nullable KeySet keys;

  private long records;
  private long unkeyed;

  private long tombstones;
  private @Nullable Position firstUnkeyed;

  private KeyTally(@Nullable KeySet keys) {
    this.keys = keys;
  }

  static KeyScan untilAKey(RecordScanner scanner, String topic, Extent extent, ScanControl control)
      throws KafkaFailure {
    KeyTally tally = new KeyTally(null);
    return tally.result(scanner.scan(topic, extent, control, tally), null);
  }

  static KeyScan all(RecordScanner scanner, String topic, Extent extent, ScanControl control)
      throws KafkaFailure {
    ScanBudget budget = control.budget();
    // With room for what is written while the scan runs.
    long expected = Math.min(budget.records(), extent.span() + extent.span() / 8 + LARGE / 2);
    long capacity = Math.min(budget.keys(), expected);
    int turns = capacity > LARGE ? 1 : 0;
    try {
      if (turns > 0) {
        LARGE_TABLE.acquire();
      }
    } catch (InterruptedException e) {
      throw KafkaFailure.interrupted();
    }
    try {
      KeySet keys = KeySet.allocate(capacity);
      KeyTally tally = new KeyTally(keys);
      String cutShort = scanner.scan(topic, extent, control, tally);
      String limit = Text.count(capacity, "distinct key");
      return tally.result(
          cutShort, keys.overflowed() ? "the scan's budget of " + limit + " is spent" : null);
    } finally {
      LARGE_TABLE.release(turns);
    }
  }

  @Override
  public void add(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    records++;
    if (record.key() == null) {
      if (unkeyed++ == 0) {
        firstUnkeyed = new Position(record.partition(), record.offset());
      }
      return;
    }
    if (record.value() == null) {
      tombstones++;
    }
    if (keys != null) {
      keys.add(record.partition(), record.key());
    }
  }

  @Override
  public boolean hasSeenEnough() {
    return keys == null && records > unkeyed;
  }

  private KeyScan result(@Nullable String cutShort, @Nullable String uncompared) {
    long superseded = keys == null ? 0 : keys.repeats();
    return new KeyScan(
        records, unkeyed, firstUnkeyed, superseded, tombstones, cutShort, uncompared);
  }
}

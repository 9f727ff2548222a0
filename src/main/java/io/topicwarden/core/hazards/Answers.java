package io.topicwarden.core.hazards;

import io.topicwarden.core.topic.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answers to each {@link Question}. Maps are by partition. None holds a record's content. */
public final class Answers {
  private Answers() {}

  /** The first offset of each partition, and the one after its last. */
  public record Extent(Map<Integer, Long> starts, Map<Integer, Long> ends) {
    public long start(int partition) {
      return starts.getOrDefault(partition, 0L);
    }

    public long end(int partition) {
      return ends.getOrDefault(partition, 0L);
    }

    /** At least the number of records: compaction and transactions leave gaps. */
    public long span() {
      return spanBefore(ends);
    }

    public long spanBefore(Map<Integer, Long> offsets) {
      return offsets.entrySet().stream()
          .mapToLong(offset -> Math.max(0, offset.getValue() - start(offset.getKey())))
          .sum();
    }

    public boolean isEmpty() {
      return span() == 0;
    }
  }

  /** Bytes on the brokers' disks, for one replica. */
  public record Footprint(Map<Integer, Long> bytes) {
    public long of(int partition) {
      return bytes.getOrDefault(partition, 0L);
    }
  }

  /** The groups that read the topic or have offsets in it, by name. */
  public record Readers(List<Group> groups) {}

  /**
   * A consumer group's place in the topic.
   *
   * @param reading whether a member has one of the topic's partitions now
   */
  public record Group(String name, boolean reading, Map<Integer, Long> committed) {

    /** The offsets below {@code limits} that it has yet to read; no commit means from the start. */
    public long unread(Map<Integer, Long> limits, Extent extent) {
      long unread = 0;
      for (Map.Entry<Integer, Long> limit : limits.entrySet()) {
        long next =
            Math.max(committed.getOrDefault(limit.getKey(), 0L), extent.start(limit.getKey()));
        unread += Math.max(0, limit.getValue() - next);
      }
      return unread;
    }

    public long lag(Extent extent) {
      return unread(extent.ends(), extent);
    }

    /** Any client may choose a group's name, so it is shown as a user's text. */
    public String label() {
      return "group " + Text.oneLine(name, 80);
    }
  }

  public record Position(int partition, long offset) {}

  /**
   * What a read of the keys found.
   *
   * @param superseded records followed by another with their key in their partition
   * @param cutShort why some records were not read, if so
   * @param uncompared why some keys were not compared with the others, if so
   */
  public record KeyScan(
      long records,
      long unkeyed,
      @Nullable Position firstUnkeyed,
      long superseded,
      long tombstones,
      @Nullable String cutShort,
      @Nullable String uncompared) {

    String coverage() {
      return cutShort == null
          ? "all " + Text.count(records, "record") + " scanned"
          : "the first " + Text.count(records, "record") + " scanned";
    }

    void requireComplete() throws NoEvidence {
      if (cutShort != null) {
        throw NoEvidence.because(cutShort);
      }
    }
  }

  /**
   * The records older than a limit.
   *
   * @param expired how many; an estimate unless {@code exact}
   * @param expiredBefore the offset after the last of them
   */
  public record AgeScan(
      long expired, boolean exact, long oldestAgeMillis, Map<Integer, Long> expiredBefore) {}
}

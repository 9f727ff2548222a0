package io.topicwarden.kafka;

import static java.util.Objects.requireNonNull;

import io.topicwarden.core.hazards.Answers.Extent;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.core.topic.Text;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads a topic's records as bytes. It joins no group and commits nothing. */
final class RecordScanner {

  /** Takes each record in turn, and must keep none of its content. */
  interface Tally {
    void add(ConsumerRecord<ByteBuffer, ByteBuffer> record);

    /** Whether further records could not change the verdict. */
    boolean hasSeenEnough();
  }

  static final String STOPPED = "the scan was stopped";

  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration LONGEST_STALL = Duration.ofSeconds(15);

  /** How often to go on to a new end, so that the evidence is about the topic as it is now. */
  private static final int CATCH_UPS = 3;

  private static final Map<String, Object> FIXED =
      Map.of(
          ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
          false,
          ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
          false,
          ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
          "earliest",
          // Aborted records are no one's data.
          ConsumerConfig.ISOLATION_LEVEL_CONFIG,
          "read_committed",
          // A fetch that waits at the end of a log holds up the next scan on that connection.
          ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
          5,
          ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
          4 << 20,
          ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
          2 << 20,
          ConsumerConfig.RECEIVE_BUFFER_CONFIG,
          -1,
          ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
          500);

  private final Map<String, Object> properties;
  private final Deque<KafkaConsumer<ByteBuffer, ByteBuffer>> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  RecordScanner(Map<String, Object> connection) {
    properties = new HashMap<>(connection);
    properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
    properties.putAll(FIXED);
  }

  /** Null once every record is tallied; else why not, in words that stay the same between scans. */
  @Nullable String scan(String topic, Extent extent, ScanControl control, Tally tally)
      throws KafkaFailure {
    KafkaConsumer<ByteBuffer, ByteBuffer> consumer = idle.poll();
    boolean reusable = false;
    try {
      if (consumer == null) {
        var bytes = new ByteBufferDeserializer();
        consumer = new KafkaConsumer<>(properties, bytes, bytes);
      }
      String cutShort = new Pass(consumer, extent, control, tally).over(topic);
      consumer.assign(List.of());
      reusable = true;
      return cutShort;
    } catch (KafkaException e) {
      throw KafkaFailure.of(e, "READ on the topic");
    } finally {
      if (consumer != null && reusable) {
        idle.push(consumer);
      } else if (consumer != null) {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
      }
      if (closed) {
        close();
      }
    }
  }

  void close() {
    closed = true;
    for (var consumer = idle.poll(); consumer != null; consumer = idle.poll()) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private final class Pass {
    private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
    private final Extent extent;
    private final ScanControl control;
    private final Tally tally;
    private final long began = System.nanoTime();
    private long records;

    Pass(
        KafkaConsumer<ByteBuffer, ByteBuffer> consumer,
        Extent extent,
        ScanControl control,
        Tally tally) {
      this.consumer = consumer;
      this.extent = extent;
      this.control = control;
      this.tally = tally;
    }

    @Nullable String over(String topic) {
      Map<TopicPartition, Long> ends = new HashMap<>();
      extent.ends().forEach((index, end) -> ends.put(new TopicPartition(topic, index), end));
      consumer.assign(ends.keySet());
      ends.keySet().forEach(p -> consumer.seek(p, extent.start(p.partition())));
      String cutShort = readTo(ends);
      for (int round = 0; cutShort == null && round < CATCH_UPS; round++) {
        Map<TopicPartition, Long> now = consumer.endOffsets(ends.keySet());
        if (now.equals(ends)) {
          break;
        }
        ends.putAll(now);
        cutShort = readTo(ends);
      }
      return cutShort;
    }

    private @Nullable String readTo(Map<TopicPartition, Long> ends) {
      ScanBudget budget = control.budget();
      long offsets = extent.span();
      Deque<TopicPartition> unfinished = new ArrayDeque<>(ends.keySet());
      long lastRecord = System.nanoTime();
      while (true) {
        while (!unfinished.isEmpty()
            && consumer.position(unfinished.element())
                >= requireNonNull(ends.get(unfinished.element()))) {
          unfinished.remove();
        }
        long now = System.nanoTime();
        if (unfinished.isEmpty()) {
          return null;
        } else if (closed || tally.hasSeenEnough() || !control.goOn(records, offsets)) {
          return STOPPED;
        } else if (now - began > TimeUnit.SECONDS.toNanos(budget.seconds())) {
          return "the scan's budget of " + Text.count(budget.seconds(), "second") + " is spent";
        } else if (now - lastRecord > LONGEST_STALL.toNanos()) {
          return "some records cannot be read yet: a transaction is open, or a broker is silent";
        }
        var polled = consumer.poll(POLL);
        for (ConsumerRecord<ByteBuffer, ByteBuffer> record : polled) {
          if (++records > budget.records()) {
            return "the scan's budget of " + Text.count(budget.records(), "record") + " is spent";
          }
          tally.add(record);
        }
        if (!polled.nextOffsets().isEmpty()) {
          lastRecord = System.nanoTime();
        }
      }
    }
  }
}

package io.topicwarden.operator.move;

import io.topicwarden.testbed.Install;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Writes to one partition with acks=all, a record at a time, until it is closed. */
final class SteadyWriter implements AutoCloseable {
  private final AtomicLong acknowledged = new AtomicLong();
  private final CompletableFuture<Void> writing;
  private volatile boolean closed;

  SteadyWriter(String bootstrap, String topic, int partition, int bytes) {
    Map<String, Object> config =
        Map.of("bootstrap.servers", bootstrap, "acks", "all", "linger.ms", 0);
    writing =
        CompletableFuture.runAsync(
            () -> {
              try (var producer =
                  new KafkaProducer<>(
                      config, new ByteArraySerializer(), new ByteArraySerializer())) {
                while (!closed) {
                  Stage.get(
                      producer.send(new ProducerRecord<>(topic, partition, null, new byte[bytes])));
                  acknowledged.incrementAndGet();
                  java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
                }
              }
            },
            work -> new Thread(work).start());
  }

  /** Never returns while writes are stalled. */
  void awaitMoreWrites() {
    long before = acknowledged.get();
    Install.eventually().until(() -> acknowledged.get() > before + 5);
  }

  /** Gives the writes that were acknowledged, and fails if any was not. */
  long finish() {
    close();
    writing.join();
    return acknowledged.get();
  }

  @Override
  public void close() {
    closed = true;
  }
}

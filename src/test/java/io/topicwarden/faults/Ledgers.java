package io.topicwarden.faults;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes numbered records with acks=all, and remembers which of them must still be there. */
final class Ledgers implements AutoCloseable {
  private final String bootstrap;
  private final KafkaProducer<String, String> producer;
  private final AtomicLong numbers = new AtomicLong();
  private final AtomicLong acknowledged = new AtomicLong();
  private final Map<String, Set<Long>> owed = new ConcurrentHashMap<>();
  private final Map<Long, String> inFlight = new ConcurrentHashMap<>();
  private final Map<String, Long> forgivenUpTo = new ConcurrentHashMap<>();

  Ledgers(String bootstrap) {
    this.bootstrap = bootstrap;
    Map<String, Object> settings =
        Map.of("bootstrap.servers", bootstrap, "acks", "all", "linger.ms", 50);
    producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  /** Keys repeat or are missing, so that compaction would remove most of the records. */
  void write(String topic, int count, Duration age) {
    long timestamp = System.currentTimeMillis() - age.toMillis();
    for (int i = 0; i < count; i++) {
      long number = numbers.incrementAndGet();
      inFlight.put(number, topic);
      String key = number % 3 == 0 ? null : "key-" + number % 7;
      var unused =
          producer.send(
              new ProducerRecord<>(topic, null, timestamp, key, "%0200d".formatted(number)),
              (stored, failure) -> {
                if (failure == null) {
                  acknowledged.incrementAndGet();
                  owed.computeIfAbsent(topic, name -> ConcurrentHashMap.newKeySet()).add(number);
                }
                inFlight.remove(number);
              });
    }
  }

  boolean isWriting(String topic) {
    return inFlight.containsValue(topic);
  }

  void flush() {
    producer.flush();
  }

  /** An approval was given that covers every record written so far. */
  void forgive(String topic) {
    forgivenUpTo.put(topic, numbers.get());
  }

  long acknowledged() {
    return acknowledged.get();
  }

  /** The acknowledged records that no approval covers and that a consumer cannot read. */
  Set<Long> missing(String topic) {
    Set<Long> missing = new TreeSet<>(owed.getOrDefault(topic, Set.of()));
    missing.removeIf(number -> number <= forgivenUpTo.getOrDefault(topic, 0L));
    var text = new StringDeserializer();
    var consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", bootstrap, "auto.offset.reset", "earliest"), text, text);
    try {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(p -> new TopicPartition(topic, p.partition()))
              .toList();
      consumer.assign(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (partitions.stream().anyMatch(p -> consumer.position(p) < ends.get(p))) {
        consumer
            .poll(Duration.ofMillis(100))
            .forEach(record -> missing.remove(Long.parseLong(record.value())));
      }
      return missing;
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}

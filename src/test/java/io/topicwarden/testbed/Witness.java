package io.topicwarden.testbed;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.AlterConfigOp.OpType;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.requests.MetadataResponse.TopicMetadata;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Changes and reads Kafka behind the operator's back. A change returns once every running broker
 * shows it, and a read once they all agree, so that no test trips over a broker that lags.
 */
public final class Witness {
  /** Records to produce: by default fresh, 16 random bytes, no key, dealt over the partitions. */
  public static final class Records {
    private final int count;
    private IntFunction<String> keys = index -> null;
    private Duration age = Duration.ZERO;
    private int valueSize = 16;
    private Integer partition;

    private Records(int count) {
      this.count = count;
    }

    /** The key by record number, or null for none. A key picks its partition by hash. */
    public Records keys(IntFunction<String> keys) {
      this.keys = keys;
      return this;
    }

    public Records age(Duration age) {
      this.age = age;
      return this;
    }

    public Records valueSize(int bytes) {
      this.valueSize = bytes;
      return this;
    }

    public Records partition(int partition) {
      this.partition = partition;
      return this;
    }
  }

  private interface Question<T> {
    T ask(BrokerView broker) throws IOException;
  }

  private final Brokers brokers;

  Witness(Brokers brokers) {
    this.brokers = brokers;
  }

  public static Records records(int count) {
    return new Records(count);
  }

  public Uuid create(String topic, int partitions, int factor) {
    return create(topic, partitions, factor, Map.of());
  }

  public Uuid create(String topic, int partitions, int factor, Map<String, String> config) {
    return create(new NewTopic(topic, partitions, (short) factor).configs(config));
  }

  public Uuid create(NewTopic topic) {
    Uuid id = done(brokers.admin().createTopics(List.of(topic)).topicId(topic.name()));
    awaitEach(topic.name() + " is created", broker -> hasId(broker, topic.name(), id));
    return id;
  }

  public void delete(String topic) {
    Uuid id = id(topic);
    done(brokers.admin().deleteTopics(List.of(topic)).all());
    awaitEach(topic + " is deleted", broker -> !hasId(broker, topic, id));
  }

  public void alter(String topic, Map<String, String> overrides) {
    change(
        topic,
        overrides.entrySet().stream().map(e -> op(OpType.SET, e.getKey(), e.getValue())),
        seen -> overrides.keySet().stream().allMatch(k -> same(overrides.get(k), seen.get(k))));
  }

  public void removeOverrides(String topic, String... keys) {
    change(
        topic,
        Arrays.stream(keys).map(key -> op(OpType.DELETE, key, null)),
        seen -> Collections.disjoint(seen.keySet(), List.of(keys)));
  }

  public boolean exists(String topic) {
    return agreed(topic, broker -> broker.topic(topic).isPresent());
  }

  public Uuid id(String topic) {
    return describe(topic, TopicMetadata::topicId);
  }

  public int partitions(String topic) {
    return replicas(topic).size();
  }

  /** Broker ids by partition, the preferred leader first. */
  public List<List<Integer>> replicas(String topic) {
    return describe(
        topic,
        metadata ->
            metadata.partitionMetadata().stream()
                .sorted(Comparator.comparingInt(partition -> partition.partition()))
                .map(partition -> List.copyOf(partition.replicaIds))
                .toList());
  }

  public Map<String, String> overrides(String topic) {
    return existing(topic, broker -> broker.overrides(topic));
  }

  /** Returns once all in-sync replicas have the records. */
  public void produce(String topic, Records records) {
    int partitions = partitions(topic);
    long timestamp = System.currentTimeMillis() - records.age.toMillis();
    var random = new Random(0);
    Map<String, Object> config = clientConfig();
    config.put("max.request.size", 32 << 20);
    // A new leader may refuse the first batch; later ones must not overtake it.
    config.put("max.in.flight.requests.per.connection", 1);
    List<Future<?>> sent = new ArrayList<>();
    try (var producer =
        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
      for (int i = 0; i < records.count; i++) {
        String key = records.keys.apply(i);
        Integer partition = records.partition;
        if (partition == null && key == null) {
          partition = i % partitions;
        }
        byte[] keyBytes = key == null ? null : key.getBytes(StandardCharsets.UTF_8);
        byte[] value = new byte[records.valueSize];
        random.nextBytes(value);
        sent.add(producer.send(new ProducerRecord<>(topic, partition, timestamp, keyBytes, value)));
      }
    }
    sent.forEach(Witness::done);
  }

  /** How many records a consumer can read now. */
  public long count(String topic) {
    List<TopicPartition> partitions =
        IntStream.range(0, partitions(topic)).mapToObj(p -> new TopicPartition(topic, p)).toList();
    Map<String, Object> config = clientConfig();
    config.put("auto.offset.reset", "earliest");
    config.put("fetch.max.wait.ms", 20);
    config.put("max.poll.records", Integer.MAX_VALUE);
    long[] count = {0};
    try (var consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      Predicate<TopicPartition> read = p -> consumer.position(p) >= ends.get(p);
      Wait.until(
          topic + " is read to its end",
          () -> {
            int polled = 1;
            while (polled > 0 && !partitions.stream().allMatch(read)) {
              polled = consumer.poll(Duration.ofMillis(100)).count();
              count[0] += polled;
            }
            return partitions.stream().allMatch(read);
          });
    }
    return count[0];
  }

  public void commit(String group, String topic, int partition, long offset) {
    var offsets = Map.of(new TopicPartition(topic, partition), new OffsetAndMetadata(offset));
    done(brokers.admin().alterConsumerGroupOffsets(group, offsets).all());
  }

  /** Deletes the records before an offset; -1 stands for all. */
  public void deleteRecords(String topic, int partition, long before) {
    var cut = Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(before));
    done(brokers.admin().deleteRecords(cut).all());
  }

  private Map<String, Object> clientConfig() {
    return new HashMap<>(Map.of("bootstrap.servers", brokers.bootstrap()));
  }

  private void change(
      String topic, Stream<AlterConfigOp> ops, Predicate<Map<String, String>> shown) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    done(brokers.admin().incrementalAlterConfigs(Map.of(resource, ops.toList())).all());
    // An operator may undo the change before a broker is seen to show it, so the wait is bounded.
    long deadline = System.nanoTime() + Duration.ofSeconds(5).toNanos();
    awaitEach(
        topic + " is altered",
        broker ->
            broker.overrides(topic).filter(shown).isPresent() || System.nanoTime() > deadline);
  }

  private <T> T describe(String topic, Function<TopicMetadata, T> part) {
    return existing(topic, broker -> broker.topic(topic).map(part));
  }

  private void awaitEach(String what, Question<Boolean> condition) {
    brokers.views().forEach(broker -> Wait.until(what, () -> condition.ask(broker)));
  }

  private <T> T agreed(String topic, Question<T> question) {
    Set<T> answers = new HashSet<>();
    Wait.until(
        "the brokers agree on " + topic,
        () -> {
          answers.clear();
          for (BrokerView broker : brokers.views()) {
            answers.add(question.ask(broker));
          }
          return answers.size() == 1;
        });
    return answers.iterator().next();
  }

  private static boolean hasId(BrokerView broker, String topic, Uuid id) throws IOException {
    return broker.topic(topic).filter(seen -> seen.topicId().equals(id)).isPresent();
  }

  /** Kafka reads {@code 0.50} back as {@code 0.5}, and {@code a, b} as {@code a,b}. */
  private static boolean same(String sent, String seen) {
    if (seen == null) {
      return false;
    }
    try {
      return new BigDecimal(sent).compareTo(new BigDecimal(seen)) == 0;
    } catch (NumberFormatException text) {
      return sent.replace(" ", "").equalsIgnoreCase(seen);
    }
  }

  private static AlterConfigOp op(OpType type, String key, String value) {
    return new AlterConfigOp(new ConfigEntry(key, value), type);
  }

  /** A create is Ready on the controller's answer, which the brokers may hear of later. */
  private <T> T existing(String topic, Question<Optional<T>> read) {
    Wait.until("Kafka has the topic " + topic, () -> exists(topic));
    return agreed(topic, read).orElseThrow();
  }

  private static <T> T done(Future<T> future) {
    return Unchecked.get(future::get);
  }
}

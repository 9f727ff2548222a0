package io.topicwarden.bench;

import io.topicwarden.testbed.Brokers;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;

/** A benchmark's own calls to Kafka: the floor's work, and the check that Ready was true. */
record FleetKafka(Brokers brokers) {
  private static final int METADATA_RECORDS_PER_CALL = 2500;
  private static final int TOPICS_PER_CALL = 500;

  static Map<String, String> config(long retention) {
    return Map.of(
        "retention.ms",
        Long.toString(retention),
        "cleanup.policy",
        "delete",
        "min.insync.replicas",
        "1");
  }

  void create(int topics, int partitions, int factor, long retention) {
    for (List<String> names : batches(all(topics), METADATA_RECORDS_PER_CALL / (4 + partitions))) {
      var request =
          names.stream()
              .map(n -> new NewTopic(n, partitions, (short) factor).configs(config(retention)));
      join(admin().createTopics(request.toList()).all());
    }
  }

  void setRetention(List<String> topics, long retention) {
    var set =
        new AlterConfigOp(
            new ConfigEntry("retention.ms", Long.toString(retention)), AlterConfigOp.OpType.SET);
    for (List<String> names : batches(topics, TOPICS_PER_CALL)) {
      Map<ConfigResource, Collection<AlterConfigOp>> request = new HashMap<>();
      names.forEach(name -> request.put(resource(name), List.of(set)));
      join(admin().incrementalAlterConfigs(request).all());
    }
  }

  void delete(int topics) {
    batches(all(topics), TOPICS_PER_CALL).forEach(names -> join(admin().deleteTopics(names).all()));
  }

  boolean hasRetention(List<String> topics, long retention) {
    try {
      return batches(topics, TOPICS_PER_CALL).stream()
          .map(
              names ->
                  join(
                      admin()
                          .describeConfigs(names.stream().map(FleetKafka::resource).toList())
                          .all()))
          .flatMap(configs -> configs.values().stream())
          .allMatch(config -> config.get("retention.ms").value().equals(Long.toString(retention)));
    } catch (CompletionException notYetKnown) {
      return false;
    }
  }

  boolean hasNoneOf(List<String> topics) {
    return Collections.disjoint(join(admin().listTopics().names()), topics);
  }

  void writeTenRecordsTo(List<String> topics) {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", brokers.bootstrap(), "metadata.max.idle.ms", 5000);
    try (var producer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      topics.parallelStream()
          .flatMap(
              topic ->
                  IntStream.range(0, 10)
                      .mapToObj(n -> new ProducerRecord<>(topic, "key-" + n, "value")))
          .map(producer::send)
          .toList()
          .forEach(sent -> FleetLoad.await(sent::isDone, Duration.ofMillis(10)));
    }
  }

  static List<String> all(int topics) {
    return IntStream.range(0, topics).mapToObj(FleetLoad::name).toList();
  }

  private Admin admin() {
    return brokers.admin();
  }

  private static List<List<String>> batches(List<String> names, int size) {
    return IntStream.iterate(0, from -> from < names.size(), from -> from + size)
        .mapToObj(from -> names.subList(from, Math.min(names.size(), from + size)))
        .toList();
  }

  private static ConfigResource resource(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }

  private static <T> T join(KafkaFuture<T> call) {
    return call.toCompletionStage().toCompletableFuture().join();
  }
}

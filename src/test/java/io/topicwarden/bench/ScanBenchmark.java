package io.topicwarden.bench;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.NoEvidence;
import io.topicwarden.core.hazards.Question;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.kafka.Inspector;
import io.topicwarden.kafka.KafkaCluster;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Witness;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Times the key scan beside a plain consumer. The argument is the number of records. */
public final class ScanBenchmark {
  private static final String TOPIC = "scanned";
  private static final int PARTITIONS = 6;
  private static final int AT_A_TIME = 500_000;

  private ScanBenchmark() {}

  public static void main(String[] args) throws Exception {
    int records = args.length == 0 ? 5_000_000 : Integer.parseInt(args[0]);
    System.setProperty("kafka.classpath", System.getProperty("java.class.path"));
    try (Brokers brokers = Brokers.start(1, Map.of());
        KafkaCluster cluster =
            KafkaCluster.open(Map.of("bootstrap.servers", brokers.bootstrap()))) {
      brokers.witness().create(TOPIC, PARTITIONS, 1);
      for (int done = 0; done < records; done += AT_A_TIME) {
        int first = done;
        brokers
            .witness()
            .produce(
                TOPIC,
                Witness.records(Math.min(AT_A_TIME, records - done))
                    .valueSize(100)
                    .keys(i -> "customer-" + (first + i)));
      }
      for (int round = 0; round < 3; round++) {
        long began = System.nanoTime();
        consume(brokers.bootstrap(), records);
        long consumed = System.nanoTime();
        long scanned = scan(cluster);
        System.out.printf(
            "plain consumer %.2f s; key scan of %,d records %.2f s%n",
            (consumed - began) / 1e9, scanned, (System.nanoTime() - consumed) / 1e9);
      }
    }
    System.exit(0);
  }

  private static void consume(String bootstrap, int records) {
    var bytes = new ByteArrayDeserializer();
    try (var consumer = new KafkaConsumer<>(Map.of("bootstrap.servers", bootstrap), bytes, bytes)) {
      consumer.assign(
          IntStream.range(0, PARTITIONS).mapToObj(n -> new TopicPartition(TOPIC, n)).toList());
      consumer.seekToBeginning(List.of());
      for (int read = 0; read < records; ) {
        read += consumer.poll(Duration.ofSeconds(1)).count();
      }
      consumer.close(CloseOptions.timeout(Duration.ZERO)); // Or its last fetch would be waited out.
    }
  }

  private static long scan(KafkaCluster cluster) throws KafkaFailure, NoEvidence {
    ObservedTopic live = cluster.reader().read(TOPIC, null).orElseThrow();
    DesiredTopic compacted = Given.desired("cleanupPolicy: compact, keyed: true");
    Situation situation =
        Given.situation(
            compacted, live, cluster.describe(), Policy.NONE, Memory.NONE, Instant.now());
    Inspector.Inquiry inquiry =
        cluster
            .inspector()
            .inquire(
                live,
                Evidence.NONE,
                () -> ScanBudget.DEFAULT,
                evidence -> Planner.plan(situation, evidence));
    inquiry.plan().holds().forEach(hold -> System.out.println(hold.message()));
    return inquiry.evidence().get(new Question.Keys()).records();
  }
}

package io.topicwarden.bench;

import static java.util.stream.Collectors.toMap;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Raises many topics from one replica to three at once, on four brokers without racks that start
 * unevenly loaded. Arguments: the topics, the MiB in each, and the throttle in MiB/s.
 */
public final class MovesBenchmark {
  private static final int BROKERS = 4;
  private static final int FACTOR = 3;
  private static final int MIB = 1 << 20;
  private static final int RECORD_BYTES = 64 << 10;

  private MovesBenchmark() {}

  public static void main(String[] args) throws Exception {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : 200;
    double mebibytes = args.length > 1 ? Double.parseDouble(args[1]) : 4;
    int throttle = args.length > 2 ? Integer.parseInt(args[2]) : 10;
    List<String> names = IntStream.range(0, count).mapToObj(i -> "moved-" + i).toList();
    int records = (int) (mebibytes * MIB / RECORD_BYTES);
    try (Brokers brokers =
            Brokers.of(BROKERS).brokerConfig(id -> Map.of("broker.rack", "rack")).start();
        KubeApi kube = KubeApi.start();
        Install install = new Install(kube, kube.kubeconfig())) {
      kube.installCrds();
      fill(brokers, names, records);
      install.connect(
          "default", brokers.bootstrap(), "reassignment: {throttle: " + throttle + "Mi}");
      install.start();
      declare(install, names, 1);
      Map<String, List<Integer>> before = replicas(brokers, names);

      long began = System.nanoTime();
      declare(install, names, FACTOR);
      double seconds = (System.nanoTime() - began) / 1e9;

      Map<String, List<Integer>> after = replicas(brokers, names);
      Map<Integer, Integer> had = perBroker(before);
      Map<Integer, Integer> has = perBroker(after);
      int busiest =
          has.keySet().stream()
              .mapToInt(
                  id ->
                      Math.max(
                          had.getOrDefault(id, 0) * (FACTOR - 1),
                          has.get(id) - had.getOrDefault(id, 0)))
              .max()
              .orElseThrow();
      double each = (double) records * RECORD_BYTES / MIB;
      System.out.printf(
          "%d topics, %.0f MiB copied in %.1f s%nbusiest broker: %.0f MiB, which is %.1f s at %d"
              + " MiB/s%n",
          count,
          count * each * (FACTOR - 1),
          seconds,
          busiest * each,
          busiest * each / throttle,
          throttle);
      System.out.printf("replicas by broker: before %s, after %s%n", had, has);
      System.out.printf(
          "preferred leaders kept: %d; topics with a setting left behind: %d%n",
          names.stream()
              .filter(name -> before.get(name).get(0).equals(after.get(name).get(0)))
              .count(),
          names.stream().filter(name -> !brokers.witness().overrides(name).isEmpty()).count());
    }
    System.exit(0);
  }

  private static void fill(Brokers brokers, List<String> names, int records) throws Exception {
    List<Integer> homes = List.of(1, 2, 3, 1, 2, 4, 1, 3, 2, 1);
    List<NewTopic> topics =
        IntStream.range(0, names.size())
            .mapToObj(
                i -> new NewTopic(names.get(i), Map.of(0, List.of(homes.get(i % homes.size())))))
            .toList();
    brokers.admin().createTopics(topics).all().get();
    byte[] value = new byte[RECORD_BYTES];
    var bytes = new ByteArraySerializer();
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers", brokers.bootstrap(), "max.in.flight.requests.per.connection", 1);
    List<Future<?>> sent = new ArrayList<>();
    try (var producer = new KafkaProducer<>(config, bytes, bytes)) {
      for (int i = 0; i < records; i++) {
        names.forEach(name -> sent.add(producer.send(new ProducerRecord<>(name, value))));
      }
    }
    for (Future<?> one : sent) {
      one.get();
    }
  }

  /** Returns once every resource is Ready at that factor. */
  private static void declare(Install install, List<String> names, int factor) {
    names.forEach(name -> install.topic(name).apply("replicationFactor: " + factor));
    try (var cache = install.client().resources(KafkaTopic.class).inAnyNamespace().inform()) {
      Install.eventually()
          .atMost(Duration.ofMinutes(30))
          .until(
              () ->
                  cache.getStore().list().stream()
                      .allMatch(topic -> topic.reason().equals(Optional.of(Reason.IN_SYNC))));
    }
  }

  private static Map<String, List<Integer>> replicas(Brokers brokers, List<String> names) {
    return names.stream()
        .collect(toMap(name -> name, name -> brokers.witness().replicas(name).get(0)));
  }

  private static Map<Integer, Integer> perBroker(Map<String, List<Integer>> replicas) {
    Map<Integer, Integer> counts = new TreeMap<>();
    replicas.values().forEach(ids -> ids.forEach(id -> counts.merge(id, 1, Integer::sum)));
    return counts;
  }
}

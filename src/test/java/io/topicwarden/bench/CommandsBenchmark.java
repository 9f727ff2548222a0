package io.topicwarden.bench;

import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Install;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.utils.Utils;

/**
 * Times the commands, each from start to exit, beside one {@code kafka-topics --describe} of the
 * same cluster. Run it with: bin/run-class bench.CommandsBenchmark [TOPICS [ROUNDS]]
 */
public final class CommandsBenchmark {
  private static final int TOPICS_PER_CREATE = 500;
  private static final String PEER = "kafka-topics --describe";

  private record Timed(String name, Command command, int exitCode) {}

  private CommandsBenchmark() {}

  public static void main(String[] args) throws Exception {
    int topics = args.length > 0 ? Integer.parseInt(args[0]) : 10_000;
    int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 5;
    Path folder = Files.createTempDirectory("topicwarden-bench");
    try (Brokers brokers = Brokers.of(1).start()) {
      create(brokers, topics);
      String[] kafka = {"--bootstrap-server", brokers.bootstrap()};
      Path same = folder.resolve("same.yaml");
      Files.writeString(same, Command.topicwarden("import").args(kafka).run("").orThrow());
      Path longer =
          Files.writeString(
              folder.resolve("longer.yaml"),
              Files.readString(same).replace("time: 7d", "time: 8d"));
      Path java = Path.of(System.getProperty("java.home"), "bin", "java");
      // The flags are those of Kafka's own launcher.
      Command peer =
          Command.of(
                  java,
                  "-Xmx256M",
                  "-XX:+UseG1GC",
                  "-cp",
                  System.getProperty("java.class.path"),
                  "org.apache.kafka.tools.TopicCommand",
                  "--describe")
              .args(kafka);
      report(
          topics,
          rounds,
          List.of(
              new Timed(
                  "validate, one file",
                  Command.topicwarden("validate", "examples/topics/event-log.yaml"),
                  0),
              new Timed("validate", Command.topicwarden("validate", same.toString()), 0),
              new Timed(PEER, peer, 0),
              new Timed(
                  "plan, no change", Command.topicwarden("plan", same.toString()).args(kafka), 0),
              new Timed(
                  "plan, all change",
                  Command.topicwarden("plan", longer.toString()).args(kafka),
                  2),
              new Timed("import", Command.topicwarden("import").args(kafka), 0),
              new Timed(
                  "audit", Command.topicwarden("audit", "--fail-on", "critical").args(kafka), 0),
              new Timed(
                  "audit with manifests",
                  Command.topicwarden("audit", same.toString(), "--fail-on", "critical")
                      .args(kafka),
                  0)));
    } finally {
      Utils.delete(folder.toFile());
    }
  }

  private static void create(Brokers brokers, int topics) throws Exception {
    for (int from = 0; from < topics; from += TOPICS_PER_CREATE) {
      List<NewTopic> batch =
          IntStream.range(from, Math.min(topics, from + TOPICS_PER_CREATE))
              .mapToObj(
                  i ->
                      new NewTopic("bench-%05d".formatted(i), 1, (short) 1)
                          .configs(
                              Map.of(
                                  "retention.ms",
                                  "604800000",
                                  "segment.bytes",
                                  "268435456",
                                  "compression.type",
                                  "lz4")))
              .toList();
      brokers.admin().createTopics(batch).all().get();
      // Once the broker shows the last of a batch, it has made the logs of all.
      String last = batch.get(batch.size() - 1).name();
      Install.eventually().until(() -> brokers.witness().exists(last));
    }
  }

  /** The commands take turns, so that a busy moment is not one command's alone. */
  private static void report(int topics, int rounds, List<Timed> all) {
    Map<String, List<Double>> seconds = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Timed timed : all) {
        long began = System.nanoTime();
        Command.Result result = timed.command().run("");
        seconds
            .computeIfAbsent(timed.name(), any -> new ArrayList<>())
            .add((System.nanoTime() - began) / 1e9);
        if (result.exitCode() != timed.exitCode()) {
          throw new IllegalStateException(
              timed.name() + " exits " + result.exitCode() + ": " + result.stderr());
        }
      }
    }
    seconds.values().forEach(Collections::sort);
    System.out.printf(
        "%,d topics, %d rounds%n%-26s %8s %8s %8s %8s%n",
        topics, rounds, "", "median s", "least", "most", "x peer");
    seconds.forEach(
        (name, times) -> {
          double median = times.get(rounds / 2);
          System.out.printf(
              "%-26s %8.2f %8.2f %8.2f %8.2f%n",
              name,
              median,
              times.get(0),
              times.get(rounds - 1),
              median / seconds.get(PEER).get(rounds / 2));
        });
  }
}

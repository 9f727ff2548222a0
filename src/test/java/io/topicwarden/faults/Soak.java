package io.topicwarden.faults;

import io.topicwarden.api.KafkaConnection;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Churns resources for a long time, and prints what the operator holds on to. Linux only.
 *
 * <p>Usage: bin/run-class faults.Soak MINUTES
 */
public final class Soak {
  private static final int LIVE_TOPICS = 100;
  private static final Duration SAMPLE = Duration.ofMinutes(3);

  private Soak() {}

  public static void main(String[] args) throws IOException {
    Witness kafka = Bed.shared().witness();
    Install install = Install.shared();
    Instant began = Instant.now();
    Instant end = began.plus(Duration.ofMinutes(Long.parseLong(args[0])));
    Instant nextSample = began.plusSeconds(60);
    Random random = new Random(1);
    IntFunction<TopicResource> topic = n -> install.topic("soak-" + n);
    IntFunction<String> spec = days -> "deletionPolicy: Delete, retention: {time: " + days + "d}";
    for (int n = 0; ; n++) {
      topic.apply(n).apply(spec.apply(30));
      if (n >= LIVE_TOPICS) {
        topic.apply(n - LIVE_TOPICS).remove();
        TopicResource other = topic.apply(n - LIVE_TOPICS / 2 + random.nextInt(LIVE_TOPICS / 4));
        switch (n % 10) {
          case 0 ->
              kafka.produce(
                  other.name(), Witness.records(10).age(Duration.ofDays(random.nextInt(20))));
          case 1 -> kafka.alter(other.name(), Map.of("compression.type", "gzip"));
          case 2 -> other.apply(spec.apply(30) + ", replicationFactor: 2");
          default -> other.apply(spec.apply(1 + random.nextInt(30)));
        }
      }
      if (n % 50 == 0) {
        install.connect("soak", Bed.shared().brokers().bootstrap(), "");
      } else if (n % 50 == 25) {
        install.client().resources(KafkaConnection.class).withName("soak").delete();
      }
      // Always at the same point of the connection's cycle, so that samples can be compared.
      if (n % 50 == 45 && Instant.now().isAfter(nextSample)) {
        sample(install.operator().handle().pid(), Duration.between(began, Instant.now()), n);
        if (Instant.now().isAfter(end)) {
          System.exit(0);
        }
        nextSample = nextSample.plus(SAMPLE).isAfter(end) ? end : nextSample.plus(SAMPLE);
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(250));
    }
  }

  private static void sample(long pid, Duration elapsed, int created) throws IOException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    // A histogram collects the garbage first, and ends with the total of what is left.
    String histogram =
        Command.of(jcmd, Long.toString(pid), "GC.class_histogram").run("").orThrow().strip();
    long heap = Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    Path process = Path.of("/proc", Long.toString(pid));
    try (Stream<Path> threads = Files.list(process.resolve("task"));
        Stream<Path> files = Files.list(process.resolve("fd"))) {
      long sockets = files.filter(fd -> !Files.isRegularFile(fd) && isSocket(fd)).count();
      System.out.printf(
          "minute %2d: %5d topics created, live heap %.1f MiB, %d threads, %d sockets%n",
          elapsed.toMinutes(), created, heap / 1048576.0, threads.count(), sockets);
    }
  }

  private static boolean isSocket(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString().startsWith("socket:");
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }
}

package io.topicwarden.operator.topic;

import static java.util.stream.Collectors.groupingBy;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Sighting;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.Survey;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.connection.Link;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads each connection's topics in bulk, and wakes only the resources whose topic has changed. */
public final class DriftScan implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DriftScan.class);

  /** A scan that read every topic. */
  public record Lap(long endedNanos, Duration took) {
    public Duration age() {
      return Duration.ofNanos(System.nanoTime() - endedNanos);
    }
  }

  private final Map<String, Lap> laps = new ConcurrentHashMap<>();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ExecutorService scans = Executors.newCachedThreadPool();
  private final Set<String> running = ConcurrentHashMap.newKeySet();
  private final Connections connections;
  private final Fleet fleet;
  private final Duration interval;

  public DriftScan(Connections connections, Fleet fleet, Duration interval) {
    this.connections = connections;
    this.fleet = fleet;
    this.interval = interval;
  }

  public void start() {
    long millis = interval.toMillis();
    var unused = timer.scheduleAtFixedRate(this::scanAll, millis, millis, TimeUnit.MILLISECONDS);
  }

  /** Before a connection's first scan, the age counts from when it was first asked for. */
  public Lap last(String connection) {
    return laps.computeIfAbsent(connection, name -> new Lap(System.nanoTime(), Duration.ZERO));
  }

  @Override
  public void close() {
    timer.shutdownNow();
    scans.shutdownNow();
  }

  private void scanAll() {
    for (Link link : connections.links()) {
      String name = link.resource().name();
      if (running.add(name)) {
        scans.execute(
            () -> {
              try {
                scan(link);
              } catch (KafkaFailure e) {
                LOG.warn("Connection {}: no drift scan: {}", name, e.getMessage());
              } finally {
                running.remove(name);
              }
            });
      }
    }
  }

  private void scan(Link link) throws KafkaFailure {
    long began = System.nanoTime();
    Map<String, List<KafkaTopic>> watched =
        fleet
            .all()
            .filter(topic -> topic.connectionName().equals(link.resource().name()))
            .filter(topic -> fleet.tracked(topic).filter(known -> known.seen != null).isPresent())
            .collect(groupingBy(KafkaTopic::topicName));
    BiConsumer<String, @Nullable Sighting> compare =
        (name, sighting) ->
            watched
                .getOrDefault(name, List.of())
                .forEach(topic -> wakeIfChanged(topic, sighting, began));
    link.kafka().survey().spreadOver(link.cluster());
    Set<String> listed =
        link.kafka()
            .survey()
            .visit(
                watched::containsKey,
                new Survey.Visitor() {
                  @Override
                  public void found(ObservedTopic topic) {
                    compare.accept(topic.name(), Sighting.of(topic));
                  }

                  @Override
                  public void unreadable(String name, KafkaFailure failure) throws KafkaFailure {
                    if (failure.kind() == KafkaFailure.Kind.UNAVAILABLE) {
                      throw failure;
                    }
                    compare.accept(name, null);
                  }
                });
    watched.keySet().stream()
        .filter(name -> !listed.contains(name))
        .forEach(name -> compare.accept(name, Sighting.of(null)));
    long ended = System.nanoTime();
    laps.put(link.resource().name(), new Lap(ended, Duration.ofNanos(ended - began)));
  }

  /** A reconcile that overlapped the scan has seen something at least as new. */
  private void wakeIfChanged(KafkaTopic topic, @Nullable Sighting sighting, long scanBegan) {
    fleet
        .tracked(topic)
        .filter(known -> !known.visiting && known.visitedAt - scanBegan < 0)
        .filter(known -> known.seen != null && !Objects.equals(known.seen, sighting))
        .ifPresent(
            known -> {
              known.reported = sighting;
              fleet.wakeAtOnce(topic);
            });
  }
}

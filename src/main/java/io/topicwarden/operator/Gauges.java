package io.topicwarden.operator;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.leader.Leadership;
import io.topicwarden.operator.move.Moves;
import io.topicwarden.operator.telemetry.Meters;
import io.topicwarden.operator.telemetry.Meters.Samples;
import io.topicwarden.operator.topic.DriftScan;
import io.topicwarden.operator.topic.Fleet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The metrics that are worked out at each scrape, from the caches. Only a leader reports on the
 * fleet, and only on its own connections, so that a sum over all processes is right.
 */
record Gauges(
    Leadership leadership, Connections connections, Fleet fleet, DriftScan driftScan, Moves moves) {
  /** Users choose the names that topics refer to, so unknown ones share a label. */
  private static final String NO_CONNECTION = "(missing)";

  /** The status does not speak of the current spec yet. */
  private static final String PENDING = "Pending";

  void register(Meters meters) {
    meters.gauge(
        "leader",
        "1 where this process does the work, 0 on a standby.",
        out -> out.add(leadership.leads() ? 1 : 0));
    meters.gauge(
        "topics",
        "KafkaTopics by the reason on Ready.",
        out ->
            count(
                out,
                Stream.concat(Stream.of(Reason.values()), Stream.of(PENDING)),
                topic -> Stream.of(topic.reason().map(Reason::toString).orElse(PENDING))),
        "connection",
        "reason");
    meters.gauge(
        "holds",
        "Changes that are held, by hazard.",
        out -> count(out, Stream.of(Hazard.values()), Gauges::hazards),
        "connection",
        "hazard");
    meters.counter(
        "drift_repairs_total",
        "Changes made because Kafka no longer matched a spec that it had matched.",
        perConnection(meters::driftRepairs),
        "connection");
    meters.gauge(
        "moving_partitions",
        "Partitions whose replicas this process is moving.",
        perConnection(moves::partitionsInFlight),
        "connection");
    meters.gauge(
        "connection_up",
        "1 where the connection's cluster can be used.",
        perConnection(name -> connections.link(name).isPresent() ? 1 : 0),
        "connection");
    meters.gauge(
        "connection_brokers",
        "Brokers that are up.",
        perConnection(
            name -> connections.link(name).map(link -> link.cluster().brokersUp()).orElse(0)),
        "connection");
    meters.gauge(
        "scan_age_seconds",
        "Time since the last complete drift scan ended.",
        perConnection(name -> driftScan.last(name).age().toMillis() / 1e3),
        "connection");
    meters.gauge(
        "scan_duration_seconds",
        "How long the last complete drift scan took.",
        perConnection(name -> driftScan.last(name).took().toMillis() / 1e3),
        "connection");
    Runtime jvm = Runtime.getRuntime();
    meters.gauge(
        "heap_used_bytes",
        "Heap in use, with garbage not yet collected.",
        out -> out.add((double) (jvm.totalMemory() - jvm.freeMemory())));
    meters.gauge("heap_max_bytes", "The heap's limit.", out -> out.add((double) jvm.maxMemory()));
  }

  private List<String> ownConnections() {
    return leadership.leads() ? connections.own() : List.of();
  }

  private Consumer<Samples> perConnection(ToDoubleFunction<String> value) {
    return out -> ownConnections().forEach(name -> out.add(value.applyAsDouble(name), name));
  }

  /** With a zero for each of {@code kinds}, so that a series does not come and go. */
  private void count(Samples out, Stream<?> kinds, Function<KafkaTopic, Stream<String>> kindsOf) {
    if (!leadership.leads()) {
      return;
    }
    Set<String> own = Set.copyOf(ownConnections());
    Map<List<String>, Integer> counts = new HashMap<>();
    kinds.forEach(kind -> own.forEach(name -> counts.put(List.of(name, kind.toString()), 0)));
    fleet
        .all()
        .forEach(
            topic -> {
              String name = topic.connectionName();
              if (own.contains(name) || connections.declared(name).isEmpty()) {
                String label = own.contains(name) ? name : NO_CONNECTION;
                kindsOf
                    .apply(topic)
                    .forEach(kind -> counts.merge(List.of(label, kind), 1, Integer::sum));
              }
            });
    counts.forEach((labels, count) -> out.add(count, labels.toArray(String[]::new)));
  }

  private static Stream<String> hazards(KafkaTopic topic) {
    return Stream.ofNullable(topic.getStatus().held())
        .flatMap(List::stream)
        .flatMap(held -> Hazard.named(String.valueOf(held.hazard())).stream())
        .map(Hazard::toString);
  }
}

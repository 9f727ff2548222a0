package io.topicwarden.core.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.topicwarden.core.audit.Finding.Severity;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Durations;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Broker settings that defeat what topics declare. */
public final class BrokerChecks {
  /** How many times longer or shorter than Kafka's default counts as far from it. */
  private static final int FAR = 10;

  private final Cluster cluster;
  private final List<Finding> found = new ArrayList<>();

  private BrokerChecks(Cluster cluster) {
    this.cluster = cluster;
  }

  public static List<Finding> of(Cluster cluster, Collection<ObservedTopic> topics) {
    BrokerChecks checks = new BrokerChecks(cluster);
    checks.presence();
    List<ObservedTopic> compacted =
        topics.stream().filter(topic -> topic.state().settings().compacts()).toList();
    checks.cleaner("log.cleaner.enable", "false", "true", compacted);
    checks.cleaner("log.cleaner.threads", "0", "1 or more", compacted);
    checks.interval("log.cleaner.backoff.ms", 15 * Durations.SECOND, "compaction");
    checks.interval(
        "log.retention.check.interval.ms", 5 * Durations.MINUTE, "deletion by retention");
    checks.automaticCreation();
    checks.disagreements();
    return checks.found;
  }

  static String name(List<Integer> brokers) {
    return (brokers.size() == 1 ? "broker " : "brokers ") + Text.some(brokers, 10);
  }

  private void presence() {
    add(
        Severity.CRITICAL,
        "BrokerDown",
        brokers(broker -> !broker.up()),
        "registered, but fenced or stopped",
        "start it, or unregister it if it is gone for good");
    add(
        Severity.INFO,
        "Unchecked",
        brokers(broker -> broker.up() && broker.config().isEmpty()),
        "the settings could not be read, so they were not checked",
        "grant DESCRIBE_CONFIGS on the cluster");
  }

  private void cleaner(String key, String off, String on, List<ObservedTopic> compacted) {
    List<Integer> idle = brokers(broker -> off.equals(broker.config().get(key)));
    List<String> stranded =
        compacted.stream()
            .filter(
                topic ->
                    topic.layout().stream()
                        .anyMatch(p -> !Collections.disjoint(p.replicas(), idle)))
            .map(ObservedTopic::name)
            .toList();
    if (!stranded.isEmpty()) {
      add(
          Severity.CRITICAL,
          "CleanerOff",
          idle,
          "%s is %s, so nothing is compacted there: %s".formatted(key, off, Text.some(stranded, 5)),
          "set %s to %s".formatted(key, on));
    }
  }

  private void interval(String key, long usual, String work) {
    byValue(broker -> broker.config().get(key))
        .forEach(
            (value, brokers) -> {
              long millis = new Settings(Map.of(key, value)).number(key).orElse(usual);
              String is =
                  "%s is %s, far %%s the usual %s, so "
                      .formatted(key, Durations.format(millis), Durations.format(usual));
              String fix = "set %s to about %d".formatted(key, usual);
              if (millis > usual * FAR) {
                add(
                    Severity.WARNING,
                    "CleanupInterval",
                    brokers,
                    is.formatted("above") + work + " can be that late",
                    fix);
              } else if (millis < usual / FAR) {
                add(
                    Severity.INFO,
                    "CleanupInterval",
                    brokers,
                    is.formatted("below")
                        + work
                        + " acts on a mistaken setting before anyone can undo it",
                    fix);
              }
            });
  }

  private void automaticCreation() {
    add(
        Severity.WARNING,
        "AutoCreate",
        brokers(broker -> "true".equals(broker.config().get("auto.create.topics.enable"))),
        "a client that names a missing topic creates it, with the brokers' defaults and past every"
            + " policy",
        "set auto.create.topics.enable to false");
  }

  private void disagreements() {
    Map<Integer, Map<String, String>> defaults = new HashMap<>();
    Set<String> keys = new TreeSet<>();
    for (Broker broker : cluster.brokers()) {
      Map<String, String> own = new HashMap<>(broker.topicDefaults().values());
      for (String key : List.of("num.partitions", "default.replication.factor")) {
        own.compute(key, (any, none) -> broker.config().get(key));
      }
      defaults.put(broker.id(), own);
      keys.addAll(own.keySet());
    }
    for (String key : keys) {
      Map<String, List<Integer>> values =
          byValue(broker -> requireNonNull(defaults.get(broker.id())).get(key));
      if (values.size() > 1) {
        add(
            Severity.WARNING,
            "DefaultsDiffer",
            values.values().stream().flatMap(List::stream).sorted().toList(),
            "the default for "
                + key
                + " is "
                + values.entrySet().stream()
                    .map(
                        each ->
                            ConfigKeys.display(key, each.getKey()) + " on " + name(each.getValue()))
                    .collect(joining(" and ")),
            "give every broker the same value, or declare it on each topic");
      }
    }
  }

  private Map<String, List<Integer>> byValue(Function<Broker, @Nullable String> setting) {
    Map<String, List<Integer>> values = new LinkedHashMap<>();
    for (Broker broker : cluster.brokers()) {
      String value = setting.apply(broker);
      if (value != null) {
        values.computeIfAbsent(value, any -> new ArrayList<>()).add(broker.id());
      }
    }
    return values;
  }

  private List<Integer> brokers(Predicate<Broker> test) {
    return cluster.brokers().stream().filter(test).map(Broker::id).toList();
  }

  private void add(
      Severity severity, String check, List<Integer> brokers, String message, String fix) {
    if (!brokers.isEmpty()) {
      found.add(new Finding(severity, check, name(brokers), message, fix));
    }
  }
}

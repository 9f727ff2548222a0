package io.topicwarden.core.topic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka cluster at one moment.
 *
 * @param topicDefaults each distinct set of inherited values; brokers may disagree
 */
public record Cluster(String id, List<Broker> brokers, List<Settings> topicDefaults) {
  /** For judging a manifest with no Kafka at hand. */
  public static final Cluster UNKNOWN = of("", List.of());

  public static Cluster of(String id, List<Broker> brokers) {
    return new Cluster(
        id,
        brokers,
        brokers.stream()
            .filter(broker -> !broker.config().isEmpty())
            .map(Broker::topicDefaults)
            .distinct()
            .toList());
  }

  public int brokersUp() {
    return (int) brokers.stream().filter(Broker::up).count();
  }

  public @Nullable Integer defaultPartitions() {
    return brokerNumber("num.partitions");
  }

  public @Nullable Integer defaultReplicationFactor() {
    return brokerNumber("default.replication.factor");
  }

  private @Nullable Integer brokerNumber(String key) {
    for (Broker broker : brokers) {
      String value = broker.config().get(key);
      if (value != null) {
        return Integer.valueOf(value);
      }
    }
    return null;
  }
}

package io.topicwarden.kafka;

import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeClusterResult;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;

/** Reads a cluster's id, its brokers and their settings. */
final class BrokerReader {
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final String ACL = "DESCRIBE on the cluster";

  private final Admin admin;
  private final Batcher<String, Boolean> ids;

  /** Brokers before 4.0 cannot list those that are fenced. */
  private volatile boolean listsFenced = true;

  private volatile Cluster last = Cluster.UNKNOWN;

  BrokerReader(Admin admin) {
    this.admin = admin;
    ids =
        new Batcher<>(
            Batcher.BRISK,
            Integer.MAX_VALUE,
            expected -> 1,
            batch -> {
              var id = Batcher.future(admin.describeCluster().clusterId());
              return expected -> id.thenApply(expected::equals);
            });
  }

  KafkaCluster.Check checkId(String expected) {
    var same = ids.submit(expected);
    return () -> {
      if (!KafkaFailure.await(same, ACL)) {
        throw new KafkaFailure(KafkaFailure.Kind.UNAVAILABLE, "another cluster answers");
      }
    };
  }

  /** Whether a broker was down at the last read, or is not among those that answer now. */
  boolean isAnyDown(Collection<Node> answering) {
    return last.brokers().stream()
        .anyMatch(known -> !known.up() || answering.stream().noneMatch(n -> n.id() == known.id()));
  }

  /** A broker that is down keeps the settings that it last showed: it will return with them. */
  Cluster read() throws KafkaFailure {
    DescribeClusterResult answer = describe();
    String id = KafkaFailure.await(answer.clusterId(), ACL);
    Collection<Node> nodes = KafkaFailure.await(answer.nodes(), ACL);
    Map<Integer, Broker> earlier = new HashMap<>();
    if (last.id().equals(id)) {
      last.brokers().forEach(broker -> earlier.put(broker.id(), broker));
    }
    var configs =
        admin
            .describeConfigs(
                nodes.stream()
                    .filter(node -> !node.isFenced())
                    .map(BrokerReader::resource)
                    .toList(),
                new DescribeConfigsOptions().timeoutMs(TIMEOUT_MILLIS / 2))
            .values();
    Map<Integer, Broker> brokers = new TreeMap<>();
    if (!listsFenced) {
      earlier.forEach((n, b) -> brokers.put(n, new Broker(n, b.rack(), false, b.config())));
    }
    for (Node node : nodes) {
      Broker before = earlier.get(node.id());
      Map<String, String> config = before == null ? Map.of() : before.config();
      var call = configs.get(resource(node));
      try {
        config = call == null ? config : visible(KafkaFailure.await(call, ACL).entries());
      } catch (KafkaFailure e) {
        config = e.isRefusal() ? Map.of() : config;
      }
      brokers.put(node.id(), new Broker(node.id(), node.rack(), !node.isFenced(), config));
    }
    Cluster cluster = Cluster.of(id, List.copyOf(brokers.values()));
    last = cluster;
    return cluster;
  }

  private DescribeClusterResult describe() throws KafkaFailure {
    DescribeClusterResult answer =
        admin.describeCluster(
            new DescribeClusterOptions()
                .includeFencedBrokers(listsFenced)
                .timeoutMs(TIMEOUT_MILLIS));
    try {
      KafkaFailure.await(answer.nodes(), ACL);
      return answer;
    } catch (KafkaFailure e) {
      if (!listsFenced || e.kind() != KafkaFailure.Kind.REJECTED) {
        throw e;
      }
      listsFenced = false;
      return describe();
    }
  }

  private static Map<String, String> visible(Collection<ConfigEntry> entries) {
    Map<String, String> config = new HashMap<>();
    for (ConfigEntry entry : entries) {
      if (entry.value() != null && !entry.isSensitive()) {
        config.put(entry.name(), entry.value());
      }
    }
    return config;
  }

  private static ConfigResource resource(Node node) {
    return new ConfigResource(ConfigResource.Type.BROKER, node.idString());
  }
}

package io.topicwarden.operator.move;

import static io.topicwarden.testbed.Install.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.dsl.Resource;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.core.move.Rate;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** A cluster, the connections that a test makes to it, and what moves leave on it. */
final class Stage implements AutoCloseable {
  /** Kafka lets a first fetch through whatever the rate; after that, this all but stops a copy. */
  static final String CRAWL = "throttle: 1Ki";

  final Install install = Install.shared();
  final Brokers brokers;
  final Witness kafka;
  private final Set<String> connections = new HashSet<>();
  private final Map<String, TopicResource> topics = new HashMap<>();

  Stage(Brokers brokers) {
    this.brokers = brokers;
    kafka = brokers.witness();
  }

  void connect(String name, String limits) {
    connect(name, brokers.bootstrap(), "reassignment: {" + limits + "}");
  }

  void connect(String name, String bootstrap, String more) {
    connections.add(name);
    install.connect(name, bootstrap, "namespaceSelector: {}, " + more);
    install.awaitConnection(name, "Connected");
  }

  TopicResource apply(String connection, String topic, String spec) {
    return topics
        .computeIfAbsent(topic, install::topic)
        .apply("connection: " + connection + ", " + spec);
  }

  Resource<KafkaConnection> connection(String name) {
    return install.client().resources(KafkaConnection.class).withName(name);
  }

  Map<TopicPartition, PartitionReassignment> moving() {
    return get(brokers.admin().listPartitionReassignments().reassignments());
  }

  void awaitMoving(String topic) {
    eventually().until(() -> moving().keySet().stream().anyMatch(p -> p.topic().equals(topic)));
  }

  void reassign(String topic, int partition, List<Integer> replicas) {
    var target = Optional.of(new NewPartitionReassignment(replicas));
    var request = Map.of(new TopicPartition(topic, partition), target);
    get(brokers.admin().alterPartitionReassignments(request).all());
  }

  /** Each broker's own rates, as "1 leader=1024". */
  List<String> rates() {
    List<ConfigResource> all =
        get(brokers.admin().describeCluster().nodes()).stream().map(n -> broker(n.id())).toList();
    List<String> rates = new ArrayList<>();
    get(brokers.admin().describeConfigs(all).all())
        .forEach(
            (broker, config) ->
                config.entries().stream()
                    .filter(entry -> Rate.KEYS.contains(entry.name()))
                    .filter(e -> e.source() == ConfigEntry.ConfigSource.DYNAMIC_BROKER_CONFIG)
                    .forEach(
                        e ->
                            rates.add(
                                broker.name()
                                    + " "
                                    + e.name().replaceFirst("[.].*", "")
                                    + "="
                                    + e.value())));
    return rates;
  }

  /** A null removes it. */
  void setLeaderRate(int id, String value) {
    var op =
        new AlterConfigOp(
            new ConfigEntry(Rate.KEYS.get(0), value),
            value == null ? AlterConfigOp.OpType.DELETE : AlterConfigOp.OpType.SET);
    get(brokers.admin().incrementalAlterConfigs(Map.of(broker(id), List.of(op))).all());
    eventually().until(() -> rates().contains(id + " leader=" + value) == (value != null));
  }

  void awaitMessage(TopicResource topic, Reason reason, String... parts) {
    eventually().untilAsserted(() -> assertThat(topic.await(reason)).contains(parts));
  }

  void awaitNothingLeft(
      String connection, String topic, Map<String, String> overrides, String... rates) {
    eventually()
        .untilAsserted(
            () -> {
              assertThat(moving()).isEmpty();
              assertThat(kafka.overrides(topic)).isEqualTo(overrides);
              assertThat(rates()).containsExactlyInAnyOrder(rates);
              KafkaConnection left = connection(connection).get();
              assertThat(left == null ? List.of() : left.getFinalizers()).isEmpty();
            });
  }

  @Override
  public void close() {
    install.start();
    topics.values().forEach(TopicResource::remove);
    connections.forEach(name -> connection(name).delete());
    eventually().until(() -> connections.stream().allMatch(name -> connection(name).get() == null));
  }

  private static ConfigResource broker(int id) {
    return new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(id));
  }

  static <T> T get(Future<T> call) {
    try {
      return call.get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}

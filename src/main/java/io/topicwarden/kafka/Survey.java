package io.topicwarden.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.topicwarden.core.hazards.Answers.Footprint;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.TopicNames;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeFeaturesOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.clients.admin.TopicListing;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads many topics in bulk, a chunk at a time, so that memory does not grow with the cluster. */
public final class Survey {
  private static final int CHUNK = 250;
  private static final int CHUNKS_IN_A_HURRY = 4;
  private static final String CLUSTER_ACL = "DESCRIBE on the cluster";

  /** Takes the result for each topic. */
  public interface Visitor {
    void found(ObservedTopic topic);

    default void unreadable(String name, KafkaFailure failure) throws KafkaFailure {
      throw failure;
    }
  }

  private final Admin admin;
  private volatile Map<String, String> namesByCollisionKey = Map.of();
  private volatile Set<String> names = Set.of();

  Survey(Admin admin) {
    this.admin = admin;
  }

  /**
   * Visits the wanted topics in the order of their names. Moves in flight show as extra replicas.
   *
   * @return the name of every topic that Kafka lists
   */
  public Set<String> visit(Predicate<String> wanted, Visitor visitor) throws KafkaFailure {
    return visit(wanted, visitor, Map.of(), 1);
  }

  /**
   * Like {@link #visit}, for a person who waits: it keeps several chunks in flight, and tells a
   * move from a changed factor where moves may be listed.
   */
  public Set<String> visitWithMoves(Predicate<String> wanted, Visitor visitor) throws KafkaFailure {
    Map<TopicPartition, PartitionReassignment> moves = Map.of();
    try {
      moves = KafkaFailure.await(admin.listPartitionReassignments().reassignments(), CLUSTER_ACL);
    } catch (KafkaFailure e) {
      if (!e.isRefusal()) {
        throw e;
      }
    }
    return visit(wanted, visitor, moves, CHUNKS_IN_A_HURRY);
  }

  private Set<String> visit(
      Predicate<String> wanted,
      Visitor visitor,
      Map<TopicPartition, PartitionReassignment> moves,
      int inFlight)
      throws KafkaFailure {
    Map<String, TopicListing> all =
        KafkaFailure.await(
            admin.listTopics(new ListTopicsOptions().listInternal(true)).namesToListings(),
            TopicReader.DESCRIBE);
    names = Set.copyOf(all.keySet());
    namesByCollisionKey =
        all.keySet().stream()
            .filter(name -> name.contains(".") || name.contains("_"))
            .collect(toMap(TopicNames::collisionKey, name -> name, (first, second) -> first));
    List<TopicListing> listed =
        all.values().stream()
            .filter(topic -> wanted.test(topic.name()))
            .sorted(Comparator.comparing(TopicListing::name))
            .toList();
    Deque<Chunk> asked = new ArrayDeque<>();
    for (int from = 0; from < listed.size(); from += CHUNK) {
      asked.add(ask(listed.subList(from, Math.min(listed.size(), from + CHUNK)), visitor, moves));
      if (asked.size() == inFlight) {
        asked.remove().visit();
      }
    }
    while (!asked.isEmpty()) {
      asked.remove().visit();
    }
    return all.keySet();
  }

  /** Brokers can disagree, and the client reads only from those that it has had to connect to. */
  public void spreadOver(Cluster cluster) {
    for (Broker broker : cluster.brokers()) {
      if (broker.up()) {
        admin.describeFeatures(new DescribeFeaturesOptions().nodeId(broker.id()).timeoutMs(5000));
      }
    }
  }

  /** Whether Kafka listed a topic of this name at the last visit. */
  public boolean met(String name) {
    return names.contains(name);
  }

  /** Another topic, as of the last visit, whose name Kafka would confuse with this one. */
  public @Nullable String collidesWith(String name) {
    String other = namesByCollisionKey.get(TopicNames.collisionKey(name));
    return name.equals(other) ? null : other;
  }

  /** Of topics that were not listed, those that Kafka does not call unknown, and why. */
  public Map<String, KafkaFailure> notSurelyAbsent(List<String> names) throws KafkaFailure {
    Map<String, KafkaFailure> doubts = new HashMap<>();
    for (int from = 0; from < names.size(); from += CHUNK) {
      List<String> chunk = names.subList(from, Math.min(names.size(), from + CHUNK));
      for (var call : admin.describeTopics(chunk).topicNameValues().entrySet()) {
        try {
          KafkaFailure.await(call.getValue(), TopicReader.DESCRIBE);
          doubts.put(call.getKey(), new KafkaFailure(KafkaFailure.Kind.STALE, "it exists now"));
        } catch (KafkaFailure e) {
          if (e.kind() == KafkaFailure.Kind.UNAVAILABLE) {
            throw e;
          } else if (e.isRefusal()) {
            doubts.put(call.getKey(), e);
          }
        }
      }
    }
    return doubts;
  }

  /**
   * The size of each partition's largest replica, by topic, from one call to each broker. A topic
   * is left out where no broker tells the size of one of its partitions.
   */
  public Map<String, Footprint> footprints(Collection<ObservedTopic> topics, Cluster cluster) {
    if (topics.isEmpty()) {
      return Map.of();
    }
    Map<String, Map<Integer, Long>> sizes = new HashMap<>();
    List<Integer> up = cluster.brokers().stream().filter(Broker::up).map(Broker::id).toList();
    for (var call : admin.describeLogDirs(up).descriptions().values()) {
      try {
        for (LogDirDescription dir : KafkaFailure.await(call, CLUSTER_ACL).values()) {
          dir.replicaInfos()
              .forEach(
                  (partition, replica) ->
                      sizes
                          .computeIfAbsent(partition.topic(), any -> new HashMap<>())
                          .merge(partition.partition(), replica.size(), Math::max));
        }
      } catch (KafkaFailure e) {
        // Another broker may have the same partitions.
      }
    }
    Map<String, Footprint> footprints = new HashMap<>();
    for (ObservedTopic topic : topics) {
      Map<Integer, Long> bytes = sizes.getOrDefault(topic.name(), Map.of());
      if (bytes.size() >= topic.partitions()) {
        footprints.put(topic.name(), new Footprint(bytes));
      }
    }
    return footprints;
  }

  /** Topics that have been asked for. */
  private interface Chunk {
    void visit() throws KafkaFailure;
  }

  private Chunk ask(
      List<TopicListing> chunk, Visitor visitor, Map<TopicPartition, PartitionReassignment> moves) {
    // By id, as describing by name takes quadratic time past 2,000 partitions.
    var topics =
        admin
            .describeTopics(
                TopicCollection.ofTopicIds(chunk.stream().map(TopicListing::topicId).toList()))
            .topicIdValues();
    var configs =
        admin
            .describeConfigs(chunk.stream().map(t -> Descriptions.resource(t.name())).toList())
            .values();
    return () -> {
      for (TopicListing topic : chunk) {
        try {
          visitor.found(
              Descriptions.topic(
                  KafkaFailure.await(
                      requireNonNull(topics.get(topic.topicId())), TopicReader.DESCRIBE),
                  KafkaFailure.await(
                      requireNonNull(configs.get(Descriptions.resource(topic.name()))),
                      TopicReader.DESCRIBE_CONFIGS),
                  moves));
        } catch (KafkaFailure e) {
          visitor.unreadable(topic.name(), e);
        }
      }
    };
  }
}

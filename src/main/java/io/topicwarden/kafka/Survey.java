package io.topicwarden.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.TopicNames;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.TopicListing;
import org.apache.kafka.common.TopicCollection;
import org.jspecify.annotations.Nullable;

/** Reads many topics in bulk, a chunk at a time, so that memory does not grow with the cluster. */
public final class Survey {
  private static final int CHUNK = 250;

  /** Takes the result for each topic. */
  public interface Visitor {
    void found(ObservedTopic topic);

    default void unreadable(String name, KafkaFailure failure) throws KafkaFailure {
      throw failure;
    }
  }

  private final Admin admin;
  private volatile Map<String, String> namesByCollisionKey = Map.of();

  Survey(Admin admin) {
    this.admin = admin;
  }

  /**
   * Visits the wanted topics in the order of their names. Moves in flight show as extra replicas.
   *
   * @return the name of every topic that Kafka lists
   */
  public Set<String> visit(Predicate<String> wanted, Visitor visitor) throws KafkaFailure {
    Map<String, TopicListing> all =
        KafkaFailure.await(
            admin.listTopics(new ListTopicsOptions().listInternal(true)).namesToListings(),
            TopicReader.DESCRIBE);
    namesByCollisionKey =
        all.keySet().stream()
            .filter(name -> name.contains(".") || name.contains("_"))
            .collect(toMap(TopicNames::collisionKey, name -> name, (first, second) -> first));
    List<TopicListing> listed =
        all.values().stream()
            .filter(topic -> wanted.test(topic.name()))
            .sorted(Comparator.comparing(TopicListing::name))
            .toList();
    for (int from = 0; from < listed.size(); from += CHUNK) {
      visitChunk(listed.subList(from, Math.min(listed.size(), from + CHUNK)), visitor);
    }
    return all.keySet();
  }

  /** Another topic, as of the last visit, whose name Kafka would confuse with this one. */
  public @Nullable String collidesWith(String name) {
    String other = namesByCollisionKey.get(TopicNames.collisionKey(name));
    return name.equals(other) ? null : other;
  }

  private void visitChunk(List<TopicListing> chunk, Visitor visitor) throws KafkaFailure {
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
    for (TopicListing topic : chunk) {
      try {
        visitor.found(
            Descriptions.topic(
                KafkaFailure.await(
                    requireNonNull(topics.get(topic.topicId())), TopicReader.DESCRIBE),
                KafkaFailure.await(
                    requireNonNull(configs.get(Descriptions.resource(topic.name()))),
                    TopicReader.DESCRIBE_CONFIGS),
                Map.of()));
      } catch (KafkaFailure e) {
        visitor.unreadable(topic.name(), e);
      }
    }
  }
}

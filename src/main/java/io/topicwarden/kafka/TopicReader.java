package io.topicwarden.kafka;

import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.topic.ObservedTopic;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Reads single topics, in batches across callers. */
public final class TopicReader {
  static final String DESCRIBE = "DESCRIBE on the topic";
  static final String DESCRIBE_CONFIGS = "DESCRIBE_CONFIGS on the topic";

  private static final int TOPICS_PER_CALL = 250;

  private final Batcher<String, TopicDescription> byName;
  private final Batcher<Uuid, TopicDescription> byId;
  private final Batcher<String, Config> configs;
  private final Batcher<String, Map<TopicPartition, PartitionReassignment>> moves;

  TopicReader(Admin admin) {
    byName =
        batcher(
            names -> {
              var results = admin.describeTopics(names).topicNameValues();
              return name -> Batcher.future(results.get(name));
            });
    byId =
        batcher(
            ids -> {
              var results = admin.describeTopics(TopicCollection.ofTopicIds(ids)).topicIdValues();
              return id -> Batcher.future(results.get(id));
            });
    configs =
        batcher(
            names -> {
              var resources = names.stream().map(Descriptions::resource).toList();
              var results = admin.describeConfigs(resources).values();
              return name -> Batcher.future(results.get(Descriptions.resource(name)));
            });
    moves =
        batcher(
            names -> {
              var all = Batcher.future(admin.listPartitionReassignments().reassignments());
              return name -> all;
            });
  }

  /**
   * One read, which comes from some broker's cache and may be out of date.
   *
   * @param known the topic as last seen, which makes the read cheaper
   */
  public Optional<ObservedTopic> read(String name, Memory.@Nullable Owned known)
      throws KafkaFailure {
    CompletableFuture<Config> config = known == null ? null : configs.submit(name);
    TopicDescription topic = describe(name, known == null ? null : known.id());
    if (topic == null) {
      return Optional.empty();
    }
    // A move in flight shows as extra replicas, so the usual count needs no question.
    boolean usual =
        known != null
            && topic.partitions().stream()
                .allMatch(partition -> partition.replicas().size() == known.replicationFactor());
    if (config == null) {
      config = configs.submit(name);
    }
    Map<TopicPartition, PartitionReassignment> moving = usual ? Map.of() : moves(name);
    return Optional.of(
        Descriptions.topic(topic, KafkaFailure.await(config, DESCRIBE_CONFIGS), moving));
  }

  /** Reads until Kafka shows what is expected, and gives the last read if it never does. */
  public Optional<ObservedTopic> readUntil(
      String name,
      Memory.@Nullable Owned known,
      Duration patience,
      Predicate<Optional<ObservedTopic>> expected)
      throws KafkaFailure {
    return Patience.retry(() -> read(name, known), patience, expected);
  }

  /** Like {@link #readUntil}, where only the configuration was changed. */
  public ObservedTopic readConfigUntil(
      ObservedTopic live, Duration patience, Predicate<ObservedTopic> expected)
      throws KafkaFailure {
    Batcher.Read<ObservedTopic> read =
        () -> {
          Config config = KafkaFailure.await(configs.submit(live.name()), DESCRIBE_CONFIGS);
          return live.withConfig(Descriptions.overrides(config), Descriptions.inherited(config));
        };
    return Patience.retry(read, patience, expected);
  }

  private @Nullable TopicDescription describe(String name, @Nullable String id)
      throws KafkaFailure {
    if (id != null) {
      try {
        TopicDescription topic = KafkaFailure.await(byId.submit(Uuid.fromString(id)), DESCRIBE);
        if (topic.name().equals(name)) {
          return topic;
        }
      } catch (IllegalArgumentException notAnId) {
        // The name decides.
      } catch (KafkaFailure e) {
        // By id, a missing ACL looks like a missing topic: only the name can tell.
        if (e.kind() == KafkaFailure.Kind.UNAVAILABLE) {
          throw e;
        }
      }
    }
    CompletableFuture<Optional<TopicDescription>> found =
        byName
            .submit(name)
            .thenApply(Optional::of)
            .exceptionallyCompose(
                error ->
                    KafkaFailure.unwrap(error) instanceof UnknownTopicOrPartitionException
                        ? CompletableFuture.completedFuture(Optional.empty())
                        : CompletableFuture.failedFuture(error));
    return KafkaFailure.await(found, DESCRIBE).orElse(null);
  }

  /** Where moves may not be listed, the replica lists are taken as they stand. */
  private Map<TopicPartition, PartitionReassignment> moves(String name) throws KafkaFailure {
    try {
      return KafkaFailure.await(moves.submit(name), "DESCRIBE on the cluster");
    } catch (KafkaFailure e) {
      if (e.isRefusal()) {
        return Map.of();
      }
      throw e;
    }
  }

  private static <I, O> Batcher<I, O> batcher(Batcher.Call<I, O> call) {
    return new Batcher<>(Batcher.BRISK, TOPICS_PER_CALL, item -> 1, call);
  }
}

package io.topicwarden.kafka;

import static java.util.Objects.requireNonNull;

import io.topicwarden.core.move.Edit;
import io.topicwarden.core.move.Flight;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.AlterConfigsOptions;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListPartitionReassignmentsOptions;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.NoReassignmentInProgressException;

/** Reads and changes the topics of many moves at once. Each topic has a result of its own. */
public final class Reassigner {
  /** Short, as a broker that has just died must not hold up every move. */
  static final int TIMEOUT_MILLIS = 5000;

  static final String ALTER = "ALTER on the cluster";

  /** The partitions that the controller is moving, for anyone. */
  public static final class Moving {
    private final Map<TopicPartition, PartitionReassignment> all;

    private Moving(Map<TopicPartition, PartitionReassignment> all) {
      this.all = all;
    }

    public boolean has(String topic, int partition) {
      return all.containsKey(new TopicPartition(topic, partition));
    }
  }

  /** By topic id. An id that is in neither is unknown to the broker that answered. */
  public record Topics(Map<String, ObservedTopic> found, Map<String, KafkaFailure> unreadable) {}

  private final Admin admin;

  Reassigner(Admin admin) {
    this.admin = admin;
  }

  public Moving moving() throws KafkaFailure {
    var options = new ListPartitionReassignmentsOptions().timeoutMs(TIMEOUT_MILLIS);
    return new Moving(
        KafkaFailure.await(admin.listPartitionReassignments(options).reassignments(), ALTER));
  }

  public Topics read(List<Move.Goal> goals, Moving moving) {
    Topics topics = new Topics(new HashMap<>(), new HashMap<>());
    if (goals.isEmpty()) {
      return topics;
    }
    List<Uuid> ids = goals.stream().map(goal -> Uuid.fromString(goal.topicId())).toList();
    var described =
        admin
            .describeTopics(
                TopicCollection.ofTopicIds(ids),
                new DescribeTopicsOptions().timeoutMs(TIMEOUT_MILLIS))
            .topicIdValues();
    var configs =
        admin
            .describeConfigs(
                goals.stream().map(goal -> Descriptions.resource(goal.topic())).distinct().toList(),
                new DescribeConfigsOptions().timeoutMs(TIMEOUT_MILLIS))
            .values();
    for (Move.Goal goal : goals) {
      try {
        // The configuration first: by id, a missing ACL looks like a missing topic.
        Config config =
            KafkaFailure.await(
                requireNonNull(configs.get(Descriptions.resource(goal.topic()))),
                TopicReader.DESCRIBE_CONFIGS);
        TopicDescription topic =
            KafkaFailure.await(
                requireNonNull(described.get(Uuid.fromString(goal.topicId()))),
                TopicReader.DESCRIBE);
        topics.found.put(goal.topicId(), Descriptions.topic(topic, config, moving.all));
      } catch (KafkaFailure e) {
        if (e.kind() != KafkaFailure.Kind.STALE) {
          topics.unreadable.put(goal.topicId(), e);
        }
      }
    }
    return topics;
  }

  /** Takes edits, and gives failures, by topic name. */
  public Map<String, KafkaFailure> edit(Map<String, List<Edit>> edits) {
    return edit(admin, edits, Descriptions::resource, "ALTER_CONFIGS on the topic");
  }

  public Map<String, KafkaFailure> submit(Map<String, List<Flight>> flights) {
    Map<TopicPartition, Optional<NewPartitionReassignment>> request = new HashMap<>();
    flights.forEach(
        (topic, all) ->
            all.forEach(
                flight ->
                    request.put(
                        new TopicPartition(topic, flight.partition()),
                        Optional.of(new NewPartitionReassignment(flight.to())))));
    return alter(request);
  }

  public Map<String, KafkaFailure> cancel(Map<String, List<Integer>> partitions) {
    Map<TopicPartition, Optional<NewPartitionReassignment>> request = new HashMap<>();
    partitions.forEach(
        (topic, all) ->
            all.forEach(index -> request.put(new TopicPartition(topic, index), Optional.empty())));
    return alter(request);
  }

  private Map<String, KafkaFailure> alter(
      Map<TopicPartition, Optional<NewPartitionReassignment>> request) {
    Map<String, KafkaFailure> failures = new HashMap<>();
    if (request.isEmpty()) {
      return failures;
    }
    admin
        .alterPartitionReassignments(request)
        .values()
        .forEach(
            (partition, result) -> {
              try {
                KafkaFailure.await(
                    Batcher.future(result).exceptionallyCompose(Reassigner::unlessEnded), ALTER);
              } catch (KafkaFailure e) {
                failures.put(partition.topic(), e);
              }
            });
    return failures;
  }

  /** A move that ends just before it is cancelled is seen by the next read. */
  private static CompletableFuture<Void> unlessEnded(Throwable thrown) {
    return KafkaFailure.unwrap(thrown) instanceof NoReassignmentInProgressException
        ? CompletableFuture.completedFuture(null)
        : CompletableFuture.failedFuture(thrown);
  }

  static <K> Map<K, KafkaFailure> edit(
      Admin admin, Map<K, List<Edit>> edits, Function<K, ConfigResource> resource, String acl) {
    Map<K, KafkaFailure> failures = new HashMap<>();
    if (edits.isEmpty()) {
      return failures;
    }
    Map<ConfigResource, Collection<AlterConfigOp>> request = new HashMap<>();
    edits.forEach(
        (owner, all) ->
            request.put(resource.apply(owner), all.stream().map(Reassigner::operation).toList()));
    var results =
        admin
            .incrementalAlterConfigs(request, new AlterConfigsOptions().timeoutMs(TIMEOUT_MILLIS))
            .values();
    for (K owner : edits.keySet()) {
      try {
        KafkaFailure.await(requireNonNull(results.get(resource.apply(owner))), acl);
      } catch (KafkaFailure e) {
        failures.put(owner, e);
      }
    }
    return failures;
  }

  private static AlterConfigOp operation(Edit edit) {
    return new AlterConfigOp(
        new ConfigEntry(edit.key(), edit.value()),
        AlterConfigOp.OpType.valueOf(edit.kind().name()));
  }
}

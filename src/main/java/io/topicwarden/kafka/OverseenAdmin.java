package io.topicwarden.kafka;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.AbstractOptions;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.AlterConfigsOptions;
import org.apache.kafka.clients.admin.AlterConfigsResult;
import org.apache.kafka.clients.admin.AlterPartitionReassignmentsOptions;
import org.apache.kafka.clients.admin.AlterPartitionReassignmentsResult;
import org.apache.kafka.clients.admin.CreatePartitionsOptions;
import org.apache.kafka.clients.admin.CreatePartitionsResult;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.DeleteTopicsOptions;
import org.apache.kafka.clients.admin.DeleteTopicsResult;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.DescribeConfigsResult;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsResult;
import org.apache.kafka.clients.admin.ForwardingAdmin;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/**
 * The gate that every write passes, at the moment its batch is sent. A write's deadline ends with
 * the window, so the client drops one that is still in its own queue after a pause of the process.
 */
final class OverseenAdmin extends ForwardingAdmin {
  private final Oversight oversight;
  private final int usualTimeoutMillis;

  OverseenAdmin(Map<String, Object> properties, Oversight oversight) {
    super(properties);
    this.oversight = oversight;
    usualTimeoutMillis =
        new AdminClientConfig(properties).getInt(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG);
  }

  @Override
  public CreateTopicsResult createTopics(Collection<NewTopic> topics, CreateTopicsOptions options) {
    return timed(
        "createTopics",
        () -> super.createTopics(topics, fenced(options)),
        CreateTopicsResult::values);
  }

  @Override
  public DeleteTopicsResult deleteTopics(TopicCollection topics, DeleteTopicsOptions options) {
    return timed(
        "deleteTopics",
        () -> super.deleteTopics(topics, fenced(options)),
        result -> byId(topics) ? result.topicIdValues() : result.topicNameValues());
  }

  @Override
  public AlterConfigsResult incrementalAlterConfigs(
      Map<ConfigResource, Collection<AlterConfigOp>> configs, AlterConfigsOptions options) {
    return timed(
        "alterConfigs",
        () -> super.incrementalAlterConfigs(configs, fenced(options)),
        AlterConfigsResult::values);
  }

  @Override
  public CreatePartitionsResult createPartitions(
      Map<String, NewPartitions> partitions, CreatePartitionsOptions options) {
    return timed(
        "createPartitions",
        () -> super.createPartitions(partitions, fenced(options)),
        CreatePartitionsResult::values);
  }

  @Override
  public AlterPartitionReassignmentsResult alterPartitionReassignments(
      Map<TopicPartition, Optional<NewPartitionReassignment>> moves,
      AlterPartitionReassignmentsOptions options) {
    return timed(
        "reassignPartitions",
        () -> super.alterPartitionReassignments(moves, fenced(options)),
        AlterPartitionReassignmentsResult::values);
  }

  @Override
  public DescribeTopicsResult describeTopics(
      TopicCollection topics, DescribeTopicsOptions options) {
    return timed(
        "describeTopics",
        () -> super.describeTopics(topics, options),
        result -> byId(topics) ? result.topicIdValues() : result.topicNameValues());
  }

  @Override
  public DescribeConfigsResult describeConfigs(
      Collection<ConfigResource> resources, DescribeConfigsOptions options) {
    return timed(
        "describeConfigs",
        () -> super.describeConfigs(resources, options),
        DescribeConfigsResult::values);
  }

  private <O extends AbstractOptions<O>> O fenced(O options) {
    long window = oversight.writeWindow().toMillis();
    if (window <= 0) {
      throw new CompletionException(
          new KafkaFailure(
              KafkaFailure.Kind.UNAVAILABLE, "this process may no longer write to the cluster"));
    }
    int usual = requireNonNullElse(options.timeoutMs(), usualTimeoutMillis);
    return window < usual ? options.timeoutMs((int) window) : options;
  }

  private <R> R timed(
      String operation, Supplier<R> call, Function<R, Map<?, ? extends KafkaFuture<?>>> items) {
    long began = System.nanoTime();
    R result = call.get();
    KafkaFuture<?>[] each = items.apply(result).values().toArray(KafkaFuture<?>[]::new);
    var unused =
        KafkaFuture.allOf(each)
            .whenComplete(
                (done, error) ->
                    oversight.called(operation, each.length, System.nanoTime() - began));
    return result;
  }

  private static boolean byId(TopicCollection topics) {
    return topics instanceof TopicCollection.TopicIdCollection;
  }
}

package io.topicwarden.kafka;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.plan.Change;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;

/** Changes single topics, in batches across callers. */
public final class TopicWriter {
  private static final String CREATE = "CREATE on the topic";

  /** The controller fails a whole request that makes over 10,000 metadata records. */
  private static final int RECORDS_PER_CALL = 5000;

  /** What a topic may weigh where the broker picks its partitions. */
  private static final int LIKELY_PARTITIONS = 100;

  private static final Pattern COLLISION =
      Pattern.compile("collides with existing topics?: (\\S+)");

  private record Creation(String name, Change.Create change) {}

  private record Alteration(String name, List<Change.Configure> changes) {}

  private record Growth(String name, Change.AddPartitions change) {}

  private final Admin admin;
  private final Batcher<Creation, CreateTopicsResult> creations;
  private final Batcher<Alteration, Void> alterations;
  private final Batcher<Growth, Void> growths;
  private final Batcher<Uuid, Void> deletions;

  TopicWriter(Admin admin) {
    this.admin = admin;
    creations =
        batcher(
            one ->
                1
                    + requireNonNullElse(one.change.partitions(), LIKELY_PARTITIONS)
                    + one.change.config().size(),
            batch -> {
              CreateTopicsResult all =
                  admin.createTopics(batch.stream().map(TopicWriter::newTopic).toList());
              var results = all.values();
              return one -> Batcher.future(results.get(one.name)).thenApply(done -> all);
            });
    alterations =
        batcher(
            one -> one.changes.size(),
            batch -> {
              Map<ConfigResource, Collection<AlterConfigOp>> request = new HashMap<>();
              batch.forEach(one -> request.put(Descriptions.resource(one.name), operations(one)));
              var results = admin.incrementalAlterConfigs(request).values();
              return one -> Batcher.future(results.get(Descriptions.resource(one.name)));
            });
    growths =
        batcher(
            one -> one.change.to() - one.change.from(),
            batch -> {
              Map<String, NewPartitions> request = new HashMap<>();
              batch.forEach(
                  one -> request.put(one.name, NewPartitions.increaseTo(one.change.to())));
              var results = admin.createPartitions(request).values();
              return one -> Batcher.future(results.get(one.name));
            });
    deletions =
        batcher(
            id -> 10,
            ids -> {
              var results = admin.deleteTopics(TopicCollection.ofTopicIds(ids)).topicIdValues();
              return id -> Batcher.future(results.get(id));
            });
  }

  /** Gives the topic as the controller's answer describes it. */
  public ObservedTopic create(String name, Change.Create change) throws KafkaFailure {
    CreateTopicsResult answer = await(creations.submit(new Creation(name, change)), CREATE);
    Config config = KafkaFailure.await(answer.config(name), TopicReader.DESCRIBE_CONFIGS);
    return new ObservedTopic(
        name,
        KafkaFailure.await(answer.topicId(name), CREATE).toString(),
        KafkaFailure.await(answer.numPartitions(name), CREATE),
        KafkaFailure.await(answer.replicationFactor(name), CREATE),
        List.of(),
        Descriptions.overrides(config),
        Descriptions.inherited(config));
  }

  /** All of the changes or none. */
  public void configure(String name, List<Change.Configure> changes) throws KafkaFailure {
    await(alterations.submit(new Alteration(name, changes)), "ALTER_CONFIGS on the topic");
  }

  public void addPartitions(String name, Change.AddPartitions change) throws KafkaFailure {
    await(growths.submit(new Growth(name, change)), "ALTER on the topic");
  }

  /** By id, so that a namesake is never hit. A topic that is gone already counts as deleted. */
  public void delete(Change.Delete change) throws KafkaFailure {
    try {
      await(deletions.submit(Uuid.fromString(change.topicId())), "DELETE on the topic");
    } catch (KafkaFailure e) {
      if (e.kind() != KafkaFailure.Kind.STALE) {
        throw e;
      }
    }
  }

  /** Asks the controller, with a create that is only validated: no broker's cache can prove it. */
  public void confirmAbsent(String name) throws KafkaFailure {
    NewTopic probe = new NewTopic(name, 1, (short) 1);
    try {
      CreateTopicsOptions dryRun = new CreateTopicsOptions().validateOnly(true);
      KafkaFailure.await(admin.createTopics(List.of(probe), dryRun).all(), CREATE);
    } catch (KafkaFailure e) {
      if (!e.isRefusal()) {
        throw e;
      }
    }
  }

  /** The live topic that a refused create collides with, if that was the cause. */
  public static Optional<String> collision(KafkaFailure failure) {
    Matcher other = COLLISION.matcher(failure.getMessage());
    return other.find() ? Optional.of(other.group(1)) : Optional.empty();
  }

  private static <T> T await(CompletableFuture<T> call, String acl) throws KafkaFailure {
    return KafkaFailure.await(
        call.exceptionallyCompose(e -> CompletableFuture.failedFuture(passing(e))), acl);
  }

  /** Two refusals say more about the moment than about the request. */
  private static Throwable passing(Throwable thrown) {
    Throwable cause = KafkaFailure.unwrap(thrown);
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof InvalidReplicationFactorException) {
      return new KafkaFailure(KafkaFailure.Kind.UNAVAILABLE, message);
    }
    boolean grownAlready =
        cause instanceof InvalidPartitionsException
            && (message.contains("already has") || message.contains("currently has"));
    return grownAlready ? new KafkaFailure(KafkaFailure.Kind.STALE, message) : cause;
  }

  private static NewTopic newTopic(Creation one) {
    return new NewTopic(
            one.name,
            Optional.ofNullable(one.change.partitions()),
            Optional.ofNullable(one.change.replicationFactor()).map(Integer::shortValue))
        .configs(one.change.config());
  }

  private static List<AlterConfigOp> operations(Alteration one) {
    return one.changes.stream()
        .map(
            change ->
                new AlterConfigOp(
                    new ConfigEntry(change.key(), change.to()),
                    change.to() == null ? AlterConfigOp.OpType.DELETE : AlterConfigOp.OpType.SET))
        .toList();
  }

  private static <I, O> Batcher<I, O> batcher(ToIntFunction<I> records, Batcher.Call<I, O> call) {
    return new Batcher<>(Batcher.BRISK, RECORDS_PER_CALL, records, call);
  }
}

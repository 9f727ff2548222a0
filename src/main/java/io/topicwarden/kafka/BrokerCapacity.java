package io.topicwarden.kafka;

import static io.topicwarden.kafka.Reassigner.TIMEOUT_MILLIS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.topicwarden.core.move.Census;
import io.topicwarden.core.move.Edit;
import io.topicwarden.core.move.Rate;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.DescribeLogDirsOptions;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.jspecify.annotations.Nullable;

/** What moves need of the brokers themselves: leave, room, and their replication rates. */
public final class BrokerCapacity {
  private static final String ALTER_CONFIGS = "ALTER_CONFIGS on the cluster";

  /** Why replicas may not be moved, and why moves may not be throttled; null where they may. */
  public record Rights(@Nullable KafkaFailure toMove, @Nullable KafkaFailure toThrottle) {}

  private final Admin admin;

  BrokerCapacity(Admin admin) {
    this.admin = admin;
  }

  /** Asked first, so that nothing is throttled or pinned for a move that would be refused. */
  public Rights rights() throws KafkaFailure {
    var options =
        new DescribeClusterOptions().includeAuthorizedOperations(true).timeoutMs(TIMEOUT_MILLIS);
    Set<AclOperation> allowed =
        KafkaFailure.await(admin.describeCluster(options).authorizedOperations(), Reassigner.ALTER);
    if (allowed == null) {
      return new Rights(null, null);
    }
    return new Rights(
        allowed.contains(AclOperation.ALTER) ? null : KafkaFailure.denied(Reassigner.ALTER),
        allowed.contains(AclOperation.ALTER_CONFIGS) ? null : KafkaFailure.denied(ALTER_CONFIGS));
  }

  /** Moves can do without any of it, so a broker that does not answer is left out. */
  public Census census(Collection<Integer> brokers, Set<String> topics) {
    Census census = new Census(new HashMap<>(), new HashSet<>(), new HashMap<>());
    var results =
        admin
            .describeLogDirs(brokers, new DescribeLogDirsOptions().timeoutMs(TIMEOUT_MILLIS))
            .descriptions();
    for (int broker : brokers) {
      Collection<LogDirDescription> dirs;
      try {
        dirs = KafkaFailure.await(requireNonNull(results.get(broker)), Reassigner.ALTER).values();
      } catch (KafkaFailure leftOut) {
        continue;
      }
      if (!dirs.isEmpty()
          && dirs.stream().allMatch(dir -> dir.isCordoned() || dir.error() != null)) {
        census.cordoned().add(broker);
      }
      dirs.stream()
          .flatMap(dir -> dir.replicaInfos().entrySet().stream())
          .filter(replica -> !replica.getValue().isFuture())
          .forEach(
              replica -> {
                census.replicas().merge(broker, 1, Integer::sum);
                String topic = replica.getKey().topic();
                if (topics.contains(topic)) {
                  census
                      .sizes()
                      .put(
                          new Census.Replica(topic, replica.getKey().partition(), broker),
                          replica.getValue().size());
                }
              });
    }
    return census;
  }

  /** The rates that are set on each broker itself, for the brokers that answer. */
  public Map<Integer, Map<String, String>> rates(Set<Integer> brokers) {
    Map<Integer, Map<String, String>> rates = new HashMap<>();
    var results =
        admin
            .describeConfigs(
                brokers.stream().map(BrokerCapacity::resource).toList(),
                new DescribeConfigsOptions().timeoutMs(TIMEOUT_MILLIS))
            .values();
    for (int broker : brokers) {
      try {
        Config config =
            KafkaFailure.await(requireNonNull(results.get(resource(broker))), ALTER_CONFIGS);
        rates.put(
            broker,
            config.entries().stream()
                .filter(entry -> Rate.KEYS.contains(entry.name()))
                .filter(entry -> entry.source() == ConfigEntry.ConfigSource.DYNAMIC_BROKER_CONFIG)
                .collect(
                    toMap(
                        ConfigEntry::name,
                        entry -> requireNonNullElse(entry.value(), ObservedTopic.HIDDEN))));
      } catch (KafkaFailure leftOut) {
        // The caller starts no copy on a broker whose rates it does not know.
      }
    }
    return rates;
  }

  /** Takes edits, and gives failures, by broker id. */
  public Map<Integer, KafkaFailure> edit(Map<Integer, List<Edit>> edits) {
    return Reassigner.edit(admin, edits, BrokerCapacity::resource, ALTER_CONFIGS);
  }

  private static ConfigResource resource(int broker) {
    return new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(broker));
  }
}

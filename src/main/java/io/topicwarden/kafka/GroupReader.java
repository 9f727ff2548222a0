package io.topicwarden.kafka;

import static java.util.stream.Collectors.toMap;

import io.topicwarden.core.hazards.Answers.Group;
import io.topicwarden.core.hazards.Answers.Readers;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;

/** Finds the groups that read a topic. Kafka has no such index, so callers share one census. */
final class GroupReader {
  private static final String CLUSTER = "DESCRIBE on the cluster";
  private static final String GROUPS = "DESCRIBE on every group";
  private static final String OFFSETS_TOPIC = "__consumer_offsets";

  private final Admin admin;
  private final Predicate<Collection<Node>> aBrokerIsDown;
  private final Batcher.Read<Map<String, SortedMap<String, Group>>> censuses;

  GroupReader(Admin admin, Predicate<Collection<Node>> aBrokerIsDown) {
    this.aBrokerIsDown = aBrokerIsDown;
    this.admin = admin;
    censuses = Batcher.shared(this::census);
  }

  Readers of(String topic) throws KafkaFailure {
    var groups = censuses.get().get(topic);
    return new Readers(groups == null ? List.of() : List.copyOf(groups.values()));
  }

  private Map<String, SortedMap<String, Group>> census() throws KafkaFailure {
    requireFullListing();
    List<GroupListing> listed =
        KafkaFailure.await(admin.listGroups().all(), CLUSTER).stream()
            .filter(group -> !group.protocol().equals("connect") && !group.protocol().equals("sr"))
            .toList();
    Map<String, SortedMap<String, Group>> byTopic = new HashMap<>();
    addOffsets(listed, byTopic);
    addAssignments(listed, byTopic);
    return byTopic;
  }

  /** Kafka leaves out, without a word, groups that we may not see and those with no coordinator. */
  private void requireFullListing() throws KafkaFailure {
    var cluster =
        admin.describeCluster(new DescribeClusterOptions().includeAuthorizedOperations(true));
    var offsetsTopic = admin.describeTopics(List.of(OFFSETS_TOPIC)).allTopicNames();
    Set<AclOperation> allowed = KafkaFailure.await(cluster.authorizedOperations(), CLUSTER);
    if (allowed == null || !allowed.contains(AclOperation.DESCRIBE)) {
      throw KafkaFailure.denied(CLUSTER + ", to list every group");
    }
    boolean uncoordinated;
    try {
      uncoordinated =
          KafkaFailure.await(offsetsTopic, CLUSTER).values().stream()
              .flatMap(topic -> topic.partitions().stream())
              .anyMatch(partition -> partition.leader() == null || partition.leader().isEmpty());
    } catch (KafkaFailure e) {
      if (e.isRefusal() && aBrokerIsDown.test(KafkaFailure.await(cluster.nodes(), CLUSTER))) {
        throw KafkaFailure.denied("DESCRIBE on " + OFFSETS_TOPIC + " while a broker is down");
      }
      uncoordinated = e.kind() == KafkaFailure.Kind.UNAVAILABLE;
    }
    if (uncoordinated) {
      throw new KafkaFailure(KafkaFailure.Kind.UNAVAILABLE, "a group coordinator is down");
    }
  }

  private void addOffsets(List<GroupListing> listed, Map<String, SortedMap<String, Group>> byTopic)
      throws KafkaFailure {
    Map<String, ListConsumerGroupOffsetsSpec> consumers = new HashMap<>();
    Map<String, ListShareGroupOffsetsSpec> shares = new HashMap<>();
    for (GroupListing group : listed) {
      if (is(group, GroupType.SHARE)) {
        shares.put(group.groupId(), new ListShareGroupOffsetsSpec());
      } else {
        consumers.put(group.groupId(), new ListConsumerGroupOffsetsSpec());
      }
    }
    Map<String, Map<TopicPartition, Long>> positions = new HashMap<>();
    if (!consumers.isEmpty()) {
      KafkaFailure.await(admin.listConsumerGroupOffsets(consumers).all(), GROUPS)
          .forEach((group, offsets) -> positions.put(group, numbers(offsets, o -> o.offset())));
    }
    if (!shares.isEmpty()) {
      KafkaFailure.await(admin.listShareGroupOffsets(shares).all(), GROUPS)
          .forEach(
              (group, offsets) -> positions.put(group, numbers(offsets, o -> o.startOffset())));
    }
    for (GroupListing group : listed) {
      // Share and Streams groups show their assignments another way; a live one counts as reading.
      boolean reading = isLive(group) && !hasAssignments(group);
      positions
          .getOrDefault(group.groupId(), Map.of())
          .forEach(
              (partition, offset) ->
                  entry(byTopic, partition.topic(), group.groupId(), reading)
                      .committed()
                      .put(partition.partition(), offset));
    }
  }

  private void addAssignments(
      List<GroupListing> listed, Map<String, SortedMap<String, Group>> byTopic)
      throws KafkaFailure {
    List<String> live =
        listed.stream()
            .filter(group -> isLive(group) && hasAssignments(group))
            .map(GroupListing::groupId)
            .toList();
    if (live.isEmpty()) {
      return;
    }
    for (var group :
        KafkaFailure.await(admin.describeConsumerGroups(live).all(), GROUPS).values()) {
      for (MemberDescription member : group.members()) {
        for (TopicPartition partition : member.assignment().topicPartitions()) {
          entry(byTopic, partition.topic(), group.groupId(), true);
        }
      }
      if (group.groupState() != GroupState.STABLE && !group.members().isEmpty()) {
        // In a rebalance nothing is assigned, so its offsets must stand for what it reads.
        byTopic.forEach(
            (topic, groups) ->
                groups.computeIfPresent(
                    group.groupId(), (name, known) -> new Group(name, true, known.committed())));
      }
    }
  }

  private static Group entry(
      Map<String, SortedMap<String, Group>> byTopic, String topic, String group, boolean reading) {
    return byTopic
        .computeIfAbsent(topic, name -> new TreeMap<>())
        .merge(
            group,
            new Group(group, reading, new HashMap<>()),
            (known, added) -> new Group(group, known.reading() || reading, known.committed()));
  }

  private static <T> Map<TopicPartition, Long> numbers(
      Map<TopicPartition, T> offsets, ToLongFunction<T> number) {
    return offsets.entrySet().stream()
        .filter(entry -> entry.getValue() != null)
        .collect(toMap(Map.Entry::getKey, entry -> number.applyAsLong(entry.getValue())));
  }

  private static boolean is(GroupListing group, GroupType type) {
    return group.type().equals(Optional.of(type));
  }

  private static boolean hasAssignments(GroupListing group) {
    return group.protocol().equals("consumer")
        && !is(group, GroupType.SHARE)
        && !is(group, GroupType.STREAMS);
  }

  private static boolean isLive(GroupListing group) {
    return group.groupState().filter(s -> s == GroupState.EMPTY || s == GroupState.DEAD).isEmpty();
  }
}

package io.topicwarden.core.audit;

import io.topicwarden.core.audit.Finding.Severity;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Where a topic's replicas are, and whether they keep up. */
public final class PartitionChecks {
  private final Map<Integer, String> racks = new HashMap<>();
  private final boolean severalRacks;

  public PartitionChecks(Cluster cluster) {
    for (Broker broker : cluster.brokers()) {
      if (broker.rack() != null) {
        racks.put(broker.id(), broker.rack());
      }
    }
    severalRacks = new HashSet<>(racks.values()).size() > 1;
  }

  public List<Finding> of(ObservedTopic topic) {
    long minIsr = topic.state().settings().number(ConfigKeys.MIN_ISR).orElse(1);
    List<Partition> offline = new ArrayList<>();
    List<Partition> belowMinIsr = new ArrayList<>();
    List<Partition> behind = new ArrayList<>();
    List<Partition> inOneRack = new ArrayList<>();
    for (Partition partition : topic.layout()) {
      if (partition.leader() == null) {
        offline.add(partition);
      } else if (!lagging(partition).isEmpty()) {
        (partition.inSync().size() < minIsr ? belowMinIsr : behind).add(partition);
      }
      if (isInOneRack(partition)) {
        inOneRack.add(partition);
      }
    }
    List<Finding> found = new ArrayList<>();
    if (!offline.isEmpty()) {
      found.add(
          new Finding(
              Severity.CRITICAL,
              "Offline",
              topic.name(),
              "no leader, so no reads or writes, in " + name(offline),
              "start " + brokers(offline, Partition::replicas)));
    }
    if (!belowMinIsr.isEmpty()) {
      found.add(
          new Finding(
              Severity.CRITICAL,
              "BelowMinIsr",
              topic.name(),
              "fewer than "
                  + minIsr
                  + " replicas in sync, so acks=all writes fail, in "
                  + name(belowMinIsr),
              catchUp(belowMinIsr)));
    }
    if (!behind.isEmpty()) {
      found.add(
          new Finding(
              Severity.WARNING,
              "UnderReplicated",
              topic.name(),
              "a replica is out of sync in " + name(behind),
              catchUp(behind)));
    }
    if (!inOneRack.isEmpty()) {
      found.add(
          new Finding(
              Severity.WARNING,
              "SingleRack",
              topic.name(),
              "every replica is in one rack, and is lost with it, in " + name(inOneRack),
              "raise replicationFactor, or move a replica to another rack with"
                  + " kafka-reassign-partitions"));
    }
    if (!topic.isMoving() && !topic.hasEverywhere(topic.replicationFactor())) {
      found.add(
          new Finding(
              Severity.INFO,
              "UnevenFactor",
              topic.name(),
              "its partitions have %d to %d replicas"
                  .formatted(topic.replicationFactor(), topic.highestReplicationFactor()),
              "declare replicationFactor, which evens them"));
    }
    return found;
  }

  private boolean isInOneRack(Partition partition) {
    List<Integer> replicas = partition.replicas();
    String rack = racks.get(replicas.get(0));
    return severalRacks
        && replicas.size() > 1
        && rack != null
        && replicas.stream().allMatch(broker -> rack.equals(racks.get(broker)));
  }

  /** A replica that a move is still filling is not behind. */
  private static List<Integer> lagging(Partition partition) {
    return partition.replicas().stream()
        .filter(
            broker -> !partition.inSync().contains(broker) && !partition.adding().contains(broker))
        .toList();
  }

  private static String catchUp(List<Partition> partitions) {
    return "see that " + brokers(partitions, PartitionChecks::lagging) + " can run and catch up";
  }

  private static String brokers(List<Partition> partitions, Function<Partition, List<Integer>> of) {
    return BrokerChecks.name(
        partitions.stream().flatMap(each -> of.apply(each).stream()).distinct().sorted().toList());
  }

  private static String name(List<Partition> partitions) {
    return (partitions.size() == 1 ? "partition " : "partitions ")
        + Text.some(partitions.stream().map(Partition::index).toList(), 10);
  }
}

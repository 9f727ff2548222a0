package io.topicwarden.core.audit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ChecksTest {
  private static final Map<String, String> USUAL =
      Map.of(
          "log.cleaner.threads", "1",
          "log.cleaner.backoff.ms", "15000",
          "log.retention.check.interval.ms", "300000",
          "log.retention.hours", "168",
          "auto.create.topics.enable", "false");

  /** Brokers 1 and 2 share a rack. Broker 3 has one setting changed. */
  private static Cluster cluster(String key, String value) {
    Map<String, String> changed = new HashMap<>(USUAL);
    changed.put(key, value);
    return Cluster.of(
        "id",
        List.of(
            new Broker(1, "a", true, USUAL),
            new Broker(2, "a", true, USUAL),
            new Broker(3, "b", true, changed)));
  }

  private static ObservedTopic topic(Map<String, String> overrides, Partition... layout) {
    return ObservedTopic.of("t", "id", List.of(layout), overrides, Settings.UNKNOWN);
  }

  private static Partition on(List<Integer> replicas, List<Integer> inSync, Integer... adding) {
    return new Partition(
        0, inSync.isEmpty() ? null : inSync.get(0), replicas, inSync, List.of(adding), List.of());
  }

  private static String words(List<Finding> findings) {
    return findings.stream()
        .map(each -> each.severity() + " " + each.check() + " " + each.subject())
        .collect(joining("; "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          log.cleaner.threads             | 2         | ''
          log.cleaner.threads             | 0         | critical CleanerOff broker 3
          log.cleaner.enable              | false     | critical CleanerOff broker 3
          log.cleaner.backoff.ms          | 30000     | ''
          log.cleaner.backoff.ms          | 150000    | ''
          log.cleaner.backoff.ms          | 1500      | ''
          log.cleaner.backoff.ms          | 3600000   | warning CleanupInterval broker 3
          log.retention.check.interval.ms | 1000      | info CleanupInterval broker 3
          auto.create.topics.enable       | true      | warning AutoCreate broker 3
          log.retention.hours             | 24        | warning DefaultsDiffer brokers 1, 2, 3
          log.retention.ms                | 604800000 | ''
          """)
  void aBrokerSettingIsJudged(String key, String value, String found) {
    ObservedTopic compacted =
        topic(Map.of("cleanup.policy", "compact"), on(List.of(1, 3), List.of(1, 3)));

    assertThat(words(BrokerChecks.of(cluster(key, value), List.of(compacted)))).isEqualTo(found);
  }

  @Test
  void anIdleCleanerMattersOnlyWhereATopicCompacts() {
    ObservedTopic elsewhere =
        topic(Map.of("cleanup.policy", "compact"), on(List.of(1), List.of(1)));
    ObservedTopic deleting = topic(Map.of(), on(List.of(3), List.of(3)));

    assertThat(BrokerChecks.of(cluster("log.cleaner.threads", "0"), List.of(elsewhere, deleting)))
        .isEmpty();
  }

  @Test
  void brokersThatAreDownOrHideTheirSettingsAreNamed() {
    Cluster cluster =
        Cluster.of(
            "id",
            List.of(new Broker(1, null, false, Map.of()), new Broker(2, null, true, Map.of())));

    assertThat(words(BrokerChecks.of(cluster, List.of())))
        .isEqualTo("critical BrokerDown broker 1; info Unchecked broker 2");
  }

  static Stream<Arguments> partitions() {
    return Stream.of(
        Arguments.of(on(List.of(1, 2, 3), List.of(1, 2, 3)), ""),
        Arguments.of(on(List.of(1, 2, 3), List.of(1, 2)), "warning UnderReplicated t"),
        Arguments.of(on(List.of(1, 2, 3), List.of(1, 2), 3), ""),
        Arguments.of(on(List.of(1, 2, 3), List.of(1)), "critical BelowMinIsr t"),
        Arguments.of(on(List.of(1, 2, 3), List.of()), "critical Offline t"),
        Arguments.of(on(List.of(1, 2), List.of(1, 2)), "warning SingleRack t"));
  }

  @ParameterizedTest
  @MethodSource("partitions")
  void aPartitionIsJudged(Partition partition, String found) {
    PartitionChecks checks = new PartitionChecks(cluster("any", "1"));

    assertThat(words(checks.of(topic(Map.of("min.insync.replicas", "2"), partition))))
        .isEqualTo(found);
  }

  @ParameterizedTest
  @CsvSource({
    "delete, 1000, 2200",
    "delete, -1,",
    "compact, 1000,",
    "delete, 9000000000000000000,"
  })
  void theWorstCaseIsTheLimitAndOneSegmentOnEveryReplica(String policy, String limit, Long worst) {
    ObservedTopic topic =
        topic(
            Map.of("cleanup.policy", policy, "retention.bytes", limit, "segment.bytes", "100"),
            on(List.of(1, 3), List.of(1, 3)));

    assertThat(DiskUse.of(topic, new Answers.Footprint(Map.of(0, 7L))))
        .isEqualTo(new DiskUse("t", 1, 2, 14L, worst));
  }

  @ParameterizedTest
  @CsvSource({
    "true, 500, 1200",
    "true, 0, 200",
    "true, -2, 2200",
    "true, -1, 2200",
    "false, 500, 2200"
  })
  void aTieredTopicTakesOnlyItsLocalLimitOnTheBrokers(String tiered, String local, long worst) {
    ObservedTopic topic =
        topic(
            Given.pairs(
                "retention.bytes=1000 segment.bytes=100 remote.storage.enable=%s local.retention.bytes=%s"
                    .formatted(tiered, local)),
            on(List.of(1, 3), List.of(1, 3)));

    assertThat(DiskUse.of(topic, null)).isEqualTo(new DiskUse("t", 1, 2, null, worst));
  }

  @Test
  void theLargestTopicsComeFirstAndThoseOfUnknownSizeLast() {
    Stream<DiskUse> uses =
        Stream.of(
            new DiskUse("a", 1, 1, null, null),
            new DiskUse("b", 1, 1, 0L, null),
            new DiskUse("d", 1, 1, 9L, null),
            new DiskUse("c", 1, 1, 9L, null));

    assertThat(uses.sorted(DiskUse.LARGEST_FIRST))
        .map(DiskUse::topic)
        .containsExactly("c", "d", "b", "a");
  }

  @Test
  void aDefaultThatDiffersIsShownForEachBroker() {
    Cluster cluster =
        Cluster.of(
            "id",
            List.of(
                Given.broker(1, Map.of()),
                Given.broker(2, Map.of()),
                Given.broker(3, Given.pairs("log.retention.hours=24 num.partitions=6"))));

    assertThat(BrokerChecks.of(cluster, List.of()))
        .map(Finding::message)
        .containsExactly(
            "the default for num.partitions is 1 on brokers 1, 2 and 6 on broker 3",
            "the default for retention.ms is 7d on brokers 1, 2 and 1d on broker 3");
  }

  @Test
  void aFindingNamesThePartitionsAndTheBrokersToSeeTo() {
    ObservedTopic topic =
        topic(
            Map.of(),
            on(List.of(3, 1), List.of()),
            new Partition(1, 1, List.of(1, 3), List.of(1), List.of(), List.of()),
            new Partition(2, 2, List.of(2, 3), List.of(2), List.of(), List.of()));

    assertThat(new PartitionChecks(cluster("any", "1")).of(topic))
        .map(each -> each.message() + ": " + each.fix())
        .containsExactly(
            "no leader, so no reads or writes, in partition 0: start brokers 1, 3",
            "a replica is out of sync in partitions 1, 2: see that broker 3 can run and catch up");
  }

  @Test
  void oneRackIsNoFindingWhereThereIsNoOtherOrOnlyOneReplica() {
    Cluster oneRack = Cluster.of("id", cluster("any", "1").brokers().subList(0, 2));

    assertThat(new PartitionChecks(oneRack).of(topic(Map.of(), on(List.of(1, 2), List.of(1, 2)))))
        .isEmpty();
    assertThat(
            new PartitionChecks(cluster("any", "1"))
                .of(topic(Map.of(), on(List.of(1), List.of(1)))))
        .isEmpty();
  }

  @Test
  void differentFactorsAreAFindingUnlessAMoveIsUnderWay() {
    PartitionChecks checks = new PartitionChecks(cluster("any", "1"));
    Partition wide = on(List.of(1, 3), List.of(1, 3));

    assertThat(words(checks.of(topic(Map.of(), wide, on(List.of(1), List.of(1))))))
        .isEqualTo("info UnevenFactor t");
    assertThat(checks.of(topic(Map.of(), wide, on(List.of(1, 3), List.of(1), 3)))).isEmpty();
  }
}

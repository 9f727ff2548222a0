package io.topicwarden.operator.move;

import static io.topicwarden.operator.move.Stage.CRAWL;
import static io.topicwarden.testbed.Install.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.ReassignmentStatus;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.move.Flight;
import io.topicwarden.core.move.Ledger;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** On four brokers in three racks (1 and 4 share one), whose min ISR is 2. */
@Isolated // It restarts the shared operator.
class MovesIT {
  private static final String MIN_ISR = ConfigKeys.MIN_ISR;
  private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule";
  private static final String FAST = "throttle: 100Mi";

  private static Brokers brokers;

  private final Stage stage = new Stage(brokers);
  private final Witness kafka = stage.kafka;

  @BeforeAll
  static void startBrokers() {
    brokers =
        Brokers.of(4)
            .listener("SECURE", "SASL_PLAINTEXT")
            .config(
                Map.of(
                    MIN_ISR,
                    "2",
                    "replica.fetch.backoff.ms",
                    "100",
                    // A throttle that has been overdrawn is forgotten sooner.
                    "replication.quota.window.num",
                    "4",
                    "authorizer.class.name",
                    "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                    "super.users",
                    "User:ANONYMOUS",
                    "sasl.enabled.mechanisms",
                    "PLAIN",
                    "listener.name.secure.plain.sasl.jaas.config",
                    LOGIN + " required user_tenant=\"pass\";"))
            .start();
  }

  @AfterAll
  static void stopBrokers() {
    brokers.close();
  }

  @AfterEach
  void removeResources() {
    stage.close();
  }

  @Test
  void oneEditRaisesFactorMinIsrAndPartitionsThroughACrashWithoutStallingWrites() {
    create("mv-raise", List.of(1), List.of(2), List.of(4));
    fill("mv-raise", 0, 30);
    stage.setLeaderRate(2, "7000000");
    kafka.alter("mv-raise", Map.of(ConfigKeys.LEADER_THROTTLE, "0:1,2:4"));
    stage.connect("mv-a", CRAWL + ", maxPartitions: 1");
    try (var writer = new SteadyWriter(brokers.bootstrap(), "mv-raise", 0, 100)) {
      TopicResource topic =
          stage.apply(
              "mv-a",
              "mv-raise",
              "replicationFactor: 3, minInSyncReplicas: 3, partitions: 5, keyed: false");

      stage.awaitMessage(topic, Reason.REASSIGNING, "0 of 3 partitions done", "MiB to go");
      writer.awaitMoreWrites();
      assertThat(stage.moving()).hasSize(1);
      assertThat(kafka.overrides("mv-raise")).containsEntry(MIN_ISR, "1");
      assertThat(stage.rates()).contains("1 leader=1024", "2 leader=1024", "3 follower=1024");
      assertThat(kafka.partitions("mv-raise")).isEqualTo(3);

      stage.install.kill();
      stage.install.connect(
          "mv-a", brokers.bootstrap(), "namespaceSelector: {}, reassignment: {" + FAST + "}");
      stage.install.start();
      topic.awaitReady();

      writer.awaitMoreWrites();
      long written = writer.finish();
      assertThat(kafka.count("mv-raise")).isEqualTo(3000 + written);
      assertThat(topic.events()).noneMatch(event -> event.startsWith("Warning"));
    }
    List<List<Integer>> replicas = kafka.replicas("mv-raise");
    assertThat(replicas).hasSize(5).allMatch(ids -> racks(ids) == 3 && ids.size() == 3);
    assertThat(replicas.subList(0, 3)).extracting(ids -> ids.get(0)).containsExactly(1, 2, 4);
    stage.awaitNothingLeft(
        "mv-a",
        "mv-raise",
        Map.of(MIN_ISR, "3", ConfigKeys.LEADER_THROTTLE, "0:1,2:4"),
        "2 leader=7000000");
    assertThat(stage.connection("mv-a").get().getStatus().reassignment).isNull();
    stage.setLeaderRate(2, null);
  }

  @Test
  void aRevertUndoesFinishedPartitionsTooWithNoApprovalEvenAfterAPauseAndACrash() {
    create("mv-revert", List.of(3), List.of(2));
    kafka.produce("mv-revert", Witness.records(10).partition(0));
    fill("mv-revert", 1, 30);
    stage.connect("mv-b", CRAWL + ", maxPartitions: 1");
    TopicResource topic = stage.apply("mv-b", "mv-revert", "replicationFactor: 3");
    stage.awaitMessage(topic, Reason.REASSIGNING, "1 of 2 partitions done");

    stage.apply("mv-b", "mv-revert", "replicationFactor: 3, mode: Paused");
    stage.awaitNothingLeft("mv-b", "mv-revert", Map.of());
    assertThat(kafka.replicas("mv-revert")).extracting(List::size).containsExactly(3, 1);

    stage.apply("mv-b", "mv-revert", "replicationFactor: 3");
    stage.awaitMoving("mv-revert");
    stage.install.kill();
    stage.apply("mv-b", "mv-revert", "replicationFactor: 1, minInSyncReplicas: 1");
    stage.install.start();

    topic.awaitReady();
    assertThat(kafka.replicas("mv-revert")).containsExactly(List.of(3), List.of(2));
    assertThat(kafka.count("mv-revert")).isEqualTo(3010);
    assertThat(topic.events()).noneMatch(event -> event.contains("Held"));
    stage.awaitNothingLeft("mv-b", "mv-revert", Map.of(MIN_ISR, "1"));
    eventually().until(() -> stage.connection("mv-b").get().getStatus().reassignment == null);
  }

  @Test
  void aDeadBrokerIsNamedAndALoweringKeepsWhatIsInSync() {
    create("mv-dead", List.of(1));
    create("mv-lower", List.of(3, 1, 2), List.of(2, 3, 1));
    fill("mv-dead", 0, 30);
    kafka.produce("mv-lower", Witness.records(100));
    stage.connect("mv-c", CRAWL);
    TopicResource raised = stage.apply("mv-c", "mv-dead", "replicationFactor: 3");
    stage.awaitMoving("mv-dead");

    brokers.stop(3);
    try {
      TopicResource lowered =
          stage.apply("mv-c", "mv-lower", "replicationFactor: 1, minInSyncReplicas: 1");
      lowered.awaitHeld(Hazard.DURABILITY_LOSS);
      assertThat(kafka.replicas("mv-lower")).allMatch(ids -> ids.size() == 3);
      lowered.approve();
      lowered.awaitReady();
      assertThat(kafka.replicas("mv-lower").get(0)).hasSize(1).doesNotContain(3);
      assertThat(kafka.replicas("mv-lower").get(1)).containsExactly(2);
      assertThat(kafka.count("mv-lower")).isEqualTo(100);

      stage.connect("mv-c", FAST);
      stage.awaitMessage(raised, Reason.REASSIGNING, "broker 3 is down (partition 0)");
    } finally {
      brokers.start(3);
    }
    raised.awaitReady();
    assertThat(kafka.count("mv-dead")).isEqualTo(3000);
    stage.awaitNothingLeft("mv-c", "mv-dead", Map.of());
  }

  @Test
  void connectionsTakeTurnsAndNeitherARemovedResourceNorConnectionLeavesAThrottle() {
    create("mv-first", List.of(1));
    create("mv-second", List.of(2));
    fill("mv-first", 0, 30);
    fill("mv-second", 0, 30);
    create("mv-third", List.of(3));
    stage.connect("mv-d", CRAWL + ", maxPartitions: 1");
    stage.connect("mv-e", "throttle: 2Ki");
    TopicResource first = stage.apply("mv-d", "mv-first", "replicationFactor: 2");
    stage.awaitMoving("mv-first");
    TopicResource second = stage.apply("mv-e", "mv-second", "replicationFactor: 2");
    stage.awaitMessage(second, Reason.REASSIGNING, "waiting for the moves of the connection mv-d");

    TopicResource third = stage.apply("mv-d", "mv-third", "replicationFactor: 2");
    stage.awaitMessage(third, Reason.REASSIGNING, "queued, as 1 partition may move at once");

    stage.install.kill();
    first.remove();
    third.remove();
    stage.install.start();
    stage.awaitMoving("mv-second");
    stage.connection("mv-e").delete();

    eventually().until(() -> stage.connection("mv-e").get() == null);
    stage.awaitNothingLeft("mv-d", "mv-first", Map.of());
    stage.awaitNothingLeft("mv-e", "mv-second", Map.of());
    assertThat(kafka.replicas("mv-first")).containsExactly(List.of(1));
    assertThat(kafka.replicas("mv-second")).containsExactly(List.of(2));
  }

  @Test
  void aThrottleUnderTheWriteRateIsNamedAndAMoveThatEndsDuringACrashIsSweptUp() {
    create("mv-slow", List.of(1));
    fill("mv-slow", 0, 10);
    stage.connect("mv-i", CRAWL);
    TopicResource topic = stage.apply("mv-i", "mv-slow", "replicationFactor: 2");
    try (var writer = new SteadyWriter(brokers.bootstrap(), "mv-slow", 0, 50_000)) {
      stage.awaitMessage(topic, Reason.REASSIGNING, "1Ki/s may be under the write rate");
      writer.finish();
    }

    stage.install.kill();
    kafka.alter("mv-slow", Map.of(ConfigKeys.LEADER_THROTTLE, "9:9"));
    kafka.removeOverrides("mv-slow", ConfigKeys.FOLLOWER_THROTTLE);
    eventually().until(() -> stage.moving().isEmpty());
    int added = kafka.replicas("mv-slow").get(0).get(1);
    brokers.stop(added);
    try {
      stage.install.start();
      stage.awaitMessage(
          topic, Reason.REASSIGNING, "too few replicas are in sync to put min ISR back");
      kafka.produce("mv-slow", Witness.records(1));
    } finally {
      brokers.start(added);
    }

    topic.awaitReady();
    stage.awaitNothingLeft("mv-i", "mv-slow", Map.of(ConfigKeys.LEADER_THROTTLE, "9:9"));
  }

  @Test
  void aCrashBetweenTheRecordAndKafkaIsCarriedOnFromWithoutANewApproval() {
    create("mv-noted", List.of(1, 2, 3));
    kafka.produce("mv-noted", Witness.records(10));
    stage.connect("mv-j", FAST);
    Flight flight = new Flight(0, List.of(1, 2, 3), List.of(1, 3), Map.of());

    TopicResource topic = recordALowering("mv-j", "mv-noted", List.of(flight));

    topic.awaitReady();
    assertThat(kafka.replicas("mv-noted")).containsExactly(List.of(1, 3));
    assertThat(topic.events()).noneMatch(event -> event.startsWith("Warning"));
  }

  @Test
  void aLoweringThatNeverStartedIsRuledOnAgain() {
    create("mv-lapsed", List.of(1, 2, 3));
    kafka.produce("mv-lapsed", Witness.records(10));
    stage.connect("mv-lapse", FAST);
    TopicResource topic = recordALowering("mv-lapse", "mv-lapsed", List.of());

    topic.awaitHeld(Hazard.DURABILITY_LOSS);
    assertThat(kafka.replicas("mv-lapsed")).containsExactly(List.of(1, 2, 3));
  }

  /** As an operator would leave it that died just after writing its record. */
  private TopicResource recordALowering(String connection, String name, List<Flight> flights) {
    stage.install.kill();
    TopicResource topic = stage.apply(connection, name, "replicationFactor: 2");
    Move.Goal goal = new Move.Goal("default/" + name, name, kafka.id(name).toString(), 3, 2, 3);
    Ledger ledger =
        new Ledger(List.of(new Move(goal, flights, null, false, Move.Past.NONE)), List.of());
    new KubeApiCalls(stage.install.client())
        .mergeStatus(
            stage.connection(connection).get(),
            Map.of("reassignment", ReassignmentStatus.of(brokers.clusterId(), ledger)));
    stage.install.start();
    return topic;
  }

  @Test
  void anotherToolsMoveIsWaitedForAndItsThrottleStays() {
    create("mv-theirs", List.of(1));
    fill("mv-theirs", 0, 30);
    Map<String, String> theirs = Map.of(ConfigKeys.LEADER_THROTTLE, "*");
    kafka.alter("mv-theirs", theirs);
    stage.setLeaderRate(1, "1024");
    stage.reassign("mv-theirs", 0, List.of(2));
    stage.connect("mv-f", FAST);

    TopicResource topic = stage.apply("mv-f", "mv-theirs", "replicationFactor: 2");
    stage.awaitMessage(topic, Reason.REASSIGNING, "another tool's move");
    assertThat(stage.moving().values())
        .singleElement()
        .matches(move -> move.removingReplicas().equals(List.of(1)));
    stage.setLeaderRate(1, null);

    topic.awaitReady();
    assertThat(kafka.replicas("mv-theirs").get(0)).hasSize(2).startsWith(2);
    stage.awaitNothingLeft("mv-f", "mv-theirs", theirs);
  }

  @Test
  void anotherToolsMoveIsNotTakenForAChangedFactor() {
    create("mv-foreign", List.of(1, 2));
    fill("mv-foreign", 0, 30);
    stage.connect("mv-foreign", FAST);
    TopicResource topic = stage.apply("mv-foreign", "mv-foreign", "replicationFactor: 2");
    topic.awaitReady();
    Map<String, String> theirs = Map.of(ConfigKeys.LEADER_THROTTLE, "*");
    kafka.alter("mv-foreign", theirs);
    stage.setLeaderRate(1, "1024");

    stage.reassign("mv-foreign", 0, List.of(1, 3));
    eventually().until(() -> kafka.replicas("mv-foreign").get(0).size() == 3);
    Install.throughout(
        () -> {
          assertThat(topic.get().reason()).contains(Reason.IN_SYNC);
          assertThat(topic.status().replicationFactor()).isEqualTo(2);
          assertThat(kafka.replicas("mv-foreign").get(0)).containsExactlyInAnyOrder(1, 2, 3);
        });
    assertThat(stage.rates()).containsExactly("1 leader=1024");
    stage.setLeaderRate(1, null);

    stage.awaitNothingLeft("mv-foreign", "mv-foreign", theirs);
    eventually().until(() -> kafka.replicas("mv-foreign").equals(List.of(List.of(1, 3))));
    assertThat(topic.events()).isEmpty();
  }

  @Test
  void aMissingAclIsNamedAndTouchesNothingUntilItIsGranted() {
    Needs.realApiServer();
    create("mv-acl", List.of(1));
    create("mv-acl-lower", List.of(1, 2, 3));
    allow(ResourceType.TOPIC, "*", AclOperation.ALL);
    stage
        .install
        .kube()
        .kubectl(
            "",
            "create",
            "secret",
            "generic",
            "mv-tenant",
            "--from-literal=username=tenant",
            "--from-literal=password=pass")
        .orThrow();
    stage.connect(
        "mv-g", brokers.bootstrap("SECURE"), "sasl: {mechanism: PLAIN, secretName: mv-tenant}");

    TopicResource topic = stage.apply("mv-g", "mv-acl", "replicationFactor: 3");
    TopicResource lowered = stage.apply("mv-g", "mv-acl-lower", "replicationFactor: 2");
    stage.awaitMessage(topic, Reason.REJECTED, "ALTER on the cluster");
    stage.awaitMessage(lowered, Reason.REJECTED, "ALTER on the cluster");
    stage.apply("mv-g", "mv-acl-lower", "replicationFactor: 3").awaitReady();
    allow(ResourceType.CLUSTER, "kafka-cluster", AclOperation.ALTER);
    stage.awaitMessage(topic, Reason.REJECTED, "ALTER_CONFIGS on the cluster");
    stage.awaitNothingLeft("mv-g", "mv-acl", Map.of());

    allow(ResourceType.CLUSTER, "kafka-cluster", AclOperation.ALTER_CONFIGS);
    assertThat(topic.awaitReady().replicationFactor()).isEqualTo(3);
    stage.awaitNothingLeft("mv-g", "mv-acl", Map.of());
  }

  @Test
  void anUnreadableThrottleStartsNothingAndThenManyTopicsAreEvenedOut() {
    stage.connect("mv-h", "throttle: 100m");
    List<String> names = IntStream.range(0, 8).mapToObj(i -> "mv-many-" + i).toList();
    names.forEach(name -> create(name, List.of(2), List.of(3, 2, 1)));
    List<TopicResource> topics =
        names.stream().map(name -> stage.apply("mv-h", name, "replicationFactor: 3")).toList();
    stage.awaitMessage(topics.get(0), Reason.INVALID_SPEC, "spec.reassignment.throttle", "100Mi");

    stage.connect("mv-h", "throttle: unlimited, maxPartitions: 3");
    eventually()
        .until(
            () -> {
              assertThat(stage.moving().size()).isLessThanOrEqualTo(3);
              assertThat(stage.rates()).isEmpty();
              return topics.stream()
                  .allMatch(t -> t.get().reason().equals(Optional.of(Reason.IN_SYNC)));
            });

    for (String name : names) {
      assertThat(kafka.replicas(name)).allMatch(ids -> racks(ids) == 3).contains(List.of(3, 2, 1));
      assertThat(kafka.overrides(name)).isEmpty();
    }
  }

  @SafeVarargs
  private void create(String topic, List<Integer>... replicas) {
    Map<Integer, List<Integer>> layout = new HashMap<>();
    // Kafka creates only even topics.
    for (List<Integer> ids : replicas) {
      layout.put(layout.size(), ids.subList(0, replicas[0].size()));
    }
    kafka.create(new NewTopic(topic, layout));
    for (int i = 0; i < replicas.length; i++) {
      if (replicas[i].size() != replicas[0].size()) {
        stage.reassign(topic, i, replicas[i]);
        eventually().until(() -> stage.moving().isEmpty());
      }
    }
  }

  /** Many fetches' worth, so that a throttle holds it up. */
  private void fill(String topic, int partition, int megabytes) {
    kafka.produce(topic, Witness.records(megabytes * 100).valueSize(10_000).partition(partition));
  }

  private static long racks(List<Integer> ids) {
    return ids.stream().map(id -> id % 3).distinct().count();
  }

  private static void allow(ResourceType type, String name, AclOperation operation) {
    var entry = new AccessControlEntry("User:tenant", "*", operation, AclPermissionType.ALLOW);
    var binding = new AclBinding(new ResourcePattern(type, name, PatternType.LITERAL), entry);
    Stage.get(brokers.admin().createAcls(List.of(binding)).all());
  }
}

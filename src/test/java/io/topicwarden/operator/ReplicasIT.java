package io.topicwarden.operator;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Install.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.OperatorProcess;
import io.topicwarden.testbed.Proxy;
import io.topicwarden.testbed.Scrape;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Several processes at once: leaders with standbys, and shards. They have an API server of their
 * own, on which each test is a shard.
 */
@Execution(ExecutionMode.CONCURRENT)
class ReplicasIT {
  private static KubeApi kube;

  private final Witness kafka = Bed.shared().witness();
  private final List<Install> replicas = new ArrayList<>();

  @BeforeAll
  static void startKube() {
    Needs.realApiServer();
    kube = KubeApi.start();
    kube.installCrds();
  }

  @AfterAll
  static void stopKube() {
    if (kube != null) {
      kube.close();
    }
  }

  @AfterEach
  void stopReplicas() {
    replicas.forEach(Install::close);
  }

  @Test
  void aStandbyChangesNothingUntilTheLeaderStopsOrCrashes() {
    Install first = replica("turns", kube.kubeconfig());
    Install second = replica("turns", kube.kubeconfig());
    TopicResource topic = topic(first, "turns", "retention: {time: 1d}");
    assertThat(List.of(leads(first), leads(second))).containsExactly(true, false);
    assertThat(second.operator().log()).contains("Standing by").doesNotContain("replicas-turns");
    assertThat(Scrape.of(second.operator()).text()).doesNotContain("connection=", "operation=");

    OperatorProcess stopped = first.operator();
    first.stop();
    assertThat(stopped.log()).contains("Released the lease turns").doesNotContain("ERROR");
    topic.apply("connection: turns, retention: {time: 2d}").awaitReady();
    assertThat(second.operator().log()).contains("retention.ms 1d -> 2d");

    first.start();
    second.kill();
    topic.apply("connection: turns, retention: {time: 3d}");
    throughout(() -> assertThat(leads(first)).as("leads while the lease runs").isFalse());
    topic.awaitReady();
    assertThat(first.operator().log()).contains("retention.ms 2d -> 3d");
  }

  @Test
  void aLeaderCutOffFromTheApiServerHasEndedBeforeAStandbyBegins() {
    try (Proxy proxy = Proxy.to(kube.port())) {
      Install leader = replica("cut", kube.kubeconfig(proxy));
      Install standby = replica("cut", kube.kubeconfig());

      proxy.blackHole();

      eventually().until(() -> leads(standby));
      assertThat(leader.operator().handle().isAlive()).isFalse();
      assertThat(leader.operator().log()).contains("Lost the lease cut: it was not renewed");

      // A lease deleted by hand comes back with its holder; one given away ends it.
      Resource<Lease> lease = kube.client().leases().withName("cut");
      String holder = lease.get().getSpec().getHolderIdentity();
      lease.delete();
      eventually().until(() -> lease.get() != null);
      assertThat(lease.get().getSpec().getHolderIdentity()).isEqualTo(holder);
      lease.patch(
          PatchContext.of(PatchType.JSON_MERGE), "{\"spec\":{\"holderIdentity\":\"other\"}}");
      eventually().until(() -> !standby.operator().handle().isAlive());
      assertThat(standby.operator().log()).contains("Lost the lease cut: it is held by other");
    }
  }

  @Test
  void aLeaderThatWakesFromAPauseDoesNotUndoItsSuccessor() {
    Install leader = replica("pause", kube.kubeconfig());
    replica("pause", kube.kubeconfig());
    TopicResource topic = topic(leader, "pause", "retention: {time: 1d}");

    signal("STOP", leader);
    topic.apply("connection: pause, retention: {time: 7d}").awaitReady();
    signal("CONT", leader);

    eventually().until(() -> !leader.operator().handle().isAlive());
    assertThat(leader.operator().log())
        .contains("Lost the lease")
        .doesNotContain("retention.ms 7d");
    assertThat(kafka.overrides(topic.name())).containsEntry("retention.ms", "604800000");
  }

  @Test
  void shardsLeaveEachOthersTopicsAloneAndHandAConnectionOver() {
    Install a = process(kube.kubeconfig(), "--connection-selector", "shard=a");
    Install b = process(kube.kubeconfig(), "--connection-selector", "shard in (b)");
    assertThat(List.of(leads(a), leads(b))).as("each has a lease").containsOnly(true);
    TopicResource topic = topic(a, "a", "deletionPolicy: Delete");
    assertThat(Scrape.of(a.operator()).sum("connection_up", "connection=a")).isEqualTo(1);
    assertThat(Scrape.of(b.operator()).text()).doesNotContain("connection=\"a\"");

    label("a", "nobody");
    eventually().until(() -> !Scrape.of(a.operator()).text().contains("connection=\"a\""));
    topic.apply("connection: a, retention: {time: 30d}").assertSettled();
    assertThat(topic.get().getFinalizers()).hasSize(1);
    assertThat(kafka.overrides(topic.name())).isEmpty();
    assertThat(b.operator().log()).doesNotContain("replicas-a");

    label("a", "b");
    topic.awaitReady();
    assertThat(topic.get().getFinalizers()).isEmpty();
    assertThat(b.operator().log()).contains("topic replicas-a: retention.ms");
    assertThat(a.operator().log()).doesNotContain("topic replicas-a: retention.ms");

    assertThat(
            a.topic("replicas-orphan").apply("connection: nowhere").await(Reason.KAFKA_UNAVAILABLE))
        .contains("there is no KafkaConnection");
  }

  private Install replica(String shard, Path kubeconfig) {
    return process(kubeconfig, "--connection-selector", "shard=" + shard, "--lease", shard);
  }

  private Install process(Path kubeconfig, String... flags) {
    String[] all =
        Stream.concat(Stream.of("--leader-elect"), Stream.of(flags)).toArray(String[]::new);
    Install install = new Install(kube, kubeconfig, all);
    replicas.add(install);
    install.start();
    return install;
  }

  /** A topic in sync, on a connection and in a shard of the given name. */
  private static TopicResource topic(Install install, String shard, String spec) {
    install.connect(shard, Bed.shared().brokers().bootstrap(), "");
    label(shard, shard);
    TopicResource topic = install.topic("replicas-" + shard);
    topic.apply("connection: " + shard + ", " + spec).awaitReady();
    return topic;
  }

  private static void label(String connection, String shard) {
    kube.kubectl("", "label", "--overwrite", "kafkaconnection", connection, "shard=" + shard)
        .orThrow();
  }

  private static boolean leads(Install install) {
    return Scrape.of(install.operator()).sum("leader") == 1;
  }

  private static void signal(String name, Install install) {
    String command = "kill -" + name + " " + install.operator().handle().pid();
    Command.of(Path.of("sh"), "-c", command).run("").orThrow();
  }
}

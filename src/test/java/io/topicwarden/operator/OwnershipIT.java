package io.topicwarden.operator;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.Api;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may change a topic, and when one is deleted. */
@Execution(ExecutionMode.CONCURRENT)
class OwnershipIT {
  private static final String DELETE = "deletionPolicy: Delete";

  private final Install install = Install.shared();
  private final Witness kafka = Bed.shared().witness();

  private TopicResource ready(String namespace, String name, String spec) {
    TopicResource topic = install.topic(namespace, name).apply(spec);
    String inKafka = topic.awaitReady().topicName();
    eventually().until(() -> kafka.exists(inKafka));
    return topic;
  }

  @Test
  void onlyDeleteAddsAFinalizerAndDeletesTheTopic() {
    TopicResource topic = ready("default", "own-delete", "partitions: 1");
    assertThat(topic.get().getFinalizers()).isEmpty();
    topic.apply(DELETE).awaitReady();
    assertThat(topic.get().getFinalizers()).containsExactly(Api.FINALIZER);
    topic.apply("deletionPolicy: Retain").awaitReady();
    assertThat(topic.get().getFinalizers()).isEmpty();
    topic.apply(DELETE).awaitReady();
    kafka.produce("own-delete", records(10));

    topic.remove().awaitGone();

    eventually().until(() -> !kafka.exists("own-delete"));
  }

  @Test
  void aResourceRemovedAndAppliedAgainAdoptsItsTopic() {
    TopicResource topic = ready("default", "own-retain", "retention: {time: 2d}");
    String id = topic.status().topicId();
    kafka.produce("own-retain", records(10));

    topic.remove().awaitGone();

    assertThat(topic.apply("retention: {time: 2d}").awaitReady().owned().topicId()).isEqualTo(id);
    assertThat(kafka.count("own-retain")).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Observe", "Paused"})
  void onlyManageDeletes(String mode) {
    TopicResource topic = ready("default", "own-" + mode.toLowerCase(Locale.ROOT), DELETE);

    topic.apply(DELETE + ", mode: " + mode).remove().awaitGone();

    Install.throughout(() -> assertThat(kafka.exists(topic.name())).isTrue());
  }

  @Test
  void theSecondResourceTakesOverTheSameTopicWhenTheOwnerGoes() {
    TopicResource owner = ready("default", "own-first", "topicName: own-shared, " + DELETE);
    String id = owner.status().topicId();
    kafka.produce("own-shared", records(10));
    TopicResource second =
        install.topic("own-second").apply("topicName: own-shared, retention: {time: 9d}");
    assertThat(second.await(Reason.CONFLICT)).contains("default/own-first");
    assertThat(kafka.overrides("own-shared")).isEmpty();

    owner.remove().awaitGone();

    assertThat(second.awaitReady().topicId()).isEqualTo(id);
    assertThat(kafka.count("own-shared")).isEqualTo(10);
    owner.awaitEvent("TopicKept", "own-second");
  }

  @Test
  void aTakeoverMayChangeTheFactor() {
    TopicResource owner = ready("default", "own-narrow", "replicationFactor: 1");
    TopicResource heir =
        install.topic("own-wide").apply("topicName: own-narrow, replicationFactor: 3");
    heir.await(Reason.CONFLICT);

    owner.remove().awaitGone();

    assertThat(heir.awaitReady().replicationFactor()).isEqualTo(3);
  }

  @Test
  void beingPausedIsNoWayToTakeOverFromAnotherNamespace() {
    install.kube().createNamespace("own-lurking");
    TopicResource owner = ready("default", "own-lurked", "partitions: 1");
    TopicResource stranger = install.topic("own-lurking", "own-lurked").apply("mode: Paused");
    stranger.await(Reason.PAUSED);
    owner.remove().awaitGone();

    assertThat(stranger.apply("mode: Manage").await(Reason.CONFLICT)).contains("TopicPolicy");
  }

  @Test
  void removingAResourceInConflictDeletesNothing() {
    ready("default", "own-holder", "partitions: 1");
    TopicResource rival = install.topic("own-rival").apply("topicName: own-holder, " + DELETE);
    rival.await(Reason.CONFLICT);

    rival.remove().awaitGone();

    Install.throughout(() -> assertThat(kafka.exists("own-holder")).isTrue());
  }

  @Test
  void ofResourcesThatArriveTogetherExactlyOneWins() {
    List<TopicResource> rivals =
        IntStream.range(0, 8).mapToObj(i -> install.topic("own-race-" + i)).toList();
    rivals.parallelStream().forEach(rival -> rival.apply("topicName: own-race"));

    eventually()
        .untilAsserted(
            () ->
                assertThat(rivals.stream().map(rival -> rival.get().reason().orElse(null)).toList())
                    .containsOnly(Reason.IN_SYNC, Reason.CONFLICT)
                    .containsOnlyOnce(Reason.IN_SYNC));
    assertThat(rivals).filteredOn(rival -> rival.status().owned() != null).hasSize(1);
  }

  @Test
  void anotherNamespaceDoesNotTakeOver() {
    install.kube().createNamespace("own-other");
    TopicResource owner = ready("default", "own-across", "partitions: 1");
    TopicResource stranger =
        install.topic("own-other", "own-across").apply("retention: {time: 1d}");
    stranger.await(Reason.CONFLICT);

    owner.remove().awaitGone();

    eventually()
        .untilAsserted(() -> assertThat(stranger.await(Reason.CONFLICT)).contains("TopicPolicy"));
    assertThat(kafka.overrides("own-across")).isEmpty();
    owner.apply("partitions: 1").awaitReady();
  }

  @Test
  void namesThatDifferOnlyByDotAndUnderscoreCollide() {
    kafka.create("own_live", 1, 1);
    TopicResource withLive = install.topic("own.live").apply("partitions: 1");
    ready("default", "own-underscore", "topicName: own_declared");

    assertThat(withLive.await(Reason.CONFLICT)).contains("own_live");
    assertThat(install.topic("own.declared").apply("partitions: 1").await(Reason.CONFLICT))
        .contains("own_declared");

    kafka.delete("own_live");
    withLive.awaitReady();
  }

  @ParameterizedTest
  @CsvSource({"own-offsets, __consumer_offsets", "own-schemas, _schemas"})
  void protectedTopicsAreLeftAlone(String name, String topicName) {
    TopicResource topic = install.topic(name).apply("topicName: " + topicName + ", " + DELETE);

    assertThat(topic.await(Reason.PROTECTED)).contains(topicName);
    topic.remove().awaitGone();
    assertThat(kafka.exists("_schemas")).isFalse();
  }

  @Test
  void aDeletionWhoseConnectionIsGoneSaysSoAndRetainReleasesIt() {
    install.connect("own-brief", Bed.shared().brokers().bootstrap(), "");
    TopicResource topic = ready("default", "own-stranded", "connection: own-brief, " + DELETE);
    install.client().resources(KafkaConnection.class).withName("own-brief").delete();
    topic.await(Reason.KAFKA_UNAVAILABLE);

    assertThat(topic.remove().await(Reason.KAFKA_UNAVAILABLE))
        .contains("no KafkaConnection named 'own-brief'");
    eventually()
        .untilAsserted(() -> assertThat(topic.await(Reason.KAFKA_UNAVAILABLE)).contains("Retain"));

    topic.apply("connection: own-brief, deletionPolicy: Retain").awaitGone();
    assertThat(kafka.exists("own-stranded")).isTrue();
  }

  @Test
  void aDeletionHeldInATerminatingNamespaceReleasesTheResourceAndKeepsTheTopic() {
    Needs.realApiServer();
    install.kube().createNamespace("own-ending");
    TopicResource topic = ready("own-ending", "own-ending", DELETE);
    kafka.produce("own-ending", records(10));
    kafka.commit("own-ending-readers", "own-ending", 0, 1);
    topic.remove().awaitHeld(Hazard.TOPIC_IN_USE);

    install.client().namespaces().withName("own-ending").delete();

    topic.awaitGone();
    assertThat(kafka.count("own-ending")).isEqualTo(10);
  }
}

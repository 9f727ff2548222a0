package io.topicwarden.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.Api;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.ReassignmentStatus;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.Witness;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;

/** What must be true once the faults have stopped. Each check reads Kafka itself. */
record Aftermath(Site site) {

  void assertEveryReasonIsTrue() {
    List<KafkaTopic> resources = site.kube.client().resources(KafkaTopic.class).list().getItems();
    for (KafkaTopic resource : resources) {
      String status = resource + " " + resource.getSpec() + " " + resource.getStatus();
      DesiredTopic desired = resource.desired();
      assertThat(resource.isMarkedForDeletion()).as(status).isFalse();
      assertThat(resource.reason()).as(status).isPresent();
      boolean isTrue =
          switch (resource.reason().orElseThrow()) {
            case IN_SYNC -> matches(desired);
            case HELD -> !matches(desired) && site.brokers.witness().count(desired.name()) > 0;
            case DRIFTED -> desired.mode() == Mode.OBSERVE && !matches(desired);
            case PAUSED -> desired.mode() == Mode.PAUSED;
            case INVALID_SPEC ->
                desired.partitions() < site.brokers.witness().partitions(desired.name());
            default -> false;
          };
      assertThat(isTrue).as(status).isTrue();
      boolean deletes = desired.deleteWithResource() && desired.mode() == Mode.MANAGE;
      assertThat(resource.hasFinalizer(Api.FINALIZER)).as(status).isEqualTo(deletes);
    }
  }

  void assertNoMoveOrThrottleIsLeft() {
    var admin = site.brokers.admin();
    assertThat(Site.retry(() -> admin.listPartitionReassignments().reassignments())).isEmpty();
    List<ConfigResource> everything =
        Stream.concat(
                Stream.of("1", "2", "3")
                    .map(id -> new ConfigResource(ConfigResource.Type.BROKER, id)),
                Site.retry(() -> admin.listTopics().names()).stream()
                    .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name)))
            .toList();
    Site.retry(() -> admin.describeConfigs(everything).all())
        .forEach(
            (resource, config) ->
                assertThat(config.entries())
                    .as("%s", resource)
                    .filteredOn(entry -> entry.source().name().startsWith("DYNAMIC"))
                    .extracting(ConfigEntry::name)
                    .noneMatch(key -> key.contains("throttled")));
    KafkaConnection connection = site.install.awaitConnection("default", "Connected");
    assertThat(connection.getFinalizers()).isEmpty();
    // The note of a stopped move stays until its resource is Ready, and holds nothing in Kafka.
    ReassignmentStatus record = connection.getStatus().reassignment;
    if (record != null) {
      assertThat(record.ledger().active()).isEmpty();
      assertThat(record.rates()).isEmpty();
    }
  }

  /** Over more than the time in which every hold is checked again. */
  void assertQuiet() {
    AtomicReference<List<String>> last = new AtomicReference<>(versions());
    Install.eventually()
        .pollInterval(Duration.ofSeconds(1))
        .during(Duration.ofSeconds(17))
        .untilAsserted(
            () -> {
              List<String> now = versions();
              assertThat(now).isEqualTo(last.getAndSet(now));
            });
  }

  private List<String> versions() {
    return Stream.of(KafkaTopic.class, KafkaConnection.class)
        .flatMap(kind -> site.kube.client().resources(kind).list().getItems().stream())
        .map(resource -> resource.name() + "@" + resource.getMetadata().getResourceVersion())
        .toList();
  }

  private boolean matches(DesiredTopic desired) {
    Witness kafka = site.brokers.witness();
    String name = desired.name();
    return kafka.exists(name)
        && kafka.overrides(name).equals(desired.settings().values())
        && kafka.partitions(name) == desired.partitions()
        && kafka.replicas(name).stream()
            .allMatch(replicas -> replicas.size() == desired.replicationFactor());
  }
}

package io.topicwarden.operator.topic;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Ownership;
import io.topicwarden.core.plan.Ownership.Claim;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.operator.connection.Connections;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Settles which resource may work on a topic. Connections to one cluster share their claims. */
final class Claims {

  /**
   * Another resource comes first.
   *
   * @param owner that resource, if it owns the topic already
   */
  record Lost(Standing standing, @Nullable String owner) {}

  private final Fleet fleet;
  private final Connections connections;
  private final Policies policies;

  Claims(Fleet fleet, Connections connections, Policies policies) {
    this.fleet = fleet;
    this.connections = connections;
    this.policies = policies;
  }

  /** One at a time, so that two resources that arrive together cannot both win. */
  synchronized Optional<Lost> claim(Visit visit, String clusterId) {
    KafkaTopic topic = visit.resource();
    Map<Claim, KafkaTopic> rivals = new HashMap<>();
    rivals(topic, clusterId).forEach(rival -> rivals.put(claimOf(rival, clusterId), rival));
    Optional<KafkaTopic> ahead =
        rivals.isEmpty()
            ? Optional.empty()
            : Ownership.aheadOf(claimOf(topic, clusterId), List.copyOf(rivals.keySet()))
                .map(rivals::get);
    boolean works = visit.desired().mode() == Mode.MANAGE || visit.memory().topic() != null;
    visit.tracked().holding = ahead.isEmpty() && works;
    return ahead.map(rival -> lost(topic, rival, clusterId));
  }

  /** The resource that owns its topic, if another does. */
  Optional<String> owner(KafkaTopic topic) {
    return connections
        .clusterId(topic.connectionName())
        .flatMap(
            clusterId ->
                fleet.namesakes(topic).stream()
                    .filter(
                        other ->
                            other.topicName().equals(topic.topicName()) && owns(other, clusterId))
                    .map(KafkaTopic::toString)
                    .findFirst());
  }

  /** Any other resource that still wants this very topic, whatever its mode. */
  Optional<KafkaTopic> heir(KafkaTopic topic, String clusterId) {
    return rivals(topic, clusterId).stream()
        .filter(
            rival -> rival.topicName().equals(topic.topicName()) && !rival.isMarkedForDeletion())
        .findFirst();
  }

  /** Whether it would be taking the topic from another namespace, with no policy's leave. */
  boolean isBarred(KafkaTopic topic) {
    String owner = topic.getStatus().claimedBy();
    return owner != null
        && !owner.startsWith(topic.namespace() + "/")
        && !policies.of(topic).allowsTakeover();
  }

  static Standing barred(KafkaTopic topic) {
    return Reason.CONFLICT.because(
        "the topic belonged to %s; a resource in another namespace may take it over only where a TopicPolicy allows that"
            .formatted(topic.getStatus().claimedBy()));
  }

  private List<KafkaTopic> rivals(KafkaTopic topic, String clusterId) {
    return fleet.namesakes(topic).stream()
        .filter(other -> owns(other, clusterId) || mayUse(other, clusterId))
        .toList();
  }

  private boolean mayUse(KafkaTopic topic, String clusterId) {
    return connections.clusterId(topic.connectionName()).equals(Optional.of(clusterId))
        && connections
            .declared(topic.connectionName())
            .filter(connection -> connections.refusal(connection, topic.namespace()).isEmpty())
            .isPresent();
  }

  private boolean owns(KafkaTopic topic, String clusterId) {
    KafkaTopic latest = fleet.get(ResourceID.fromResource(topic)).orElse(topic);
    Memory.Owned owned =
        fleet
            .tracked(latest)
            .map(known -> known.unsaved)
            .orElse(latest.getStatus().memory())
            .topic();
    return owned != null && owned.clusterId().equals(clusterId);
  }

  private Claim claimOf(KafkaTopic topic, String clusterId) {
    boolean refused =
        topic
            .reason()
            .filter(reason -> reason == Reason.INVALID_SPEC || reason == Reason.POLICY_VIOLATION)
            .isPresent();
    return new Claim(
        topic.namespace(),
        topic.name(),
        Instant.parse(topic.getMetadata().getCreationTimestamp()),
        owns(topic, clusterId) || fleet.tracked(topic).filter(known -> known.holding).isPresent(),
        Mode.of(topic.getSpec().mode()) == Mode.MANAGE
            && !refused
            && !topic.isMarkedForDeletion()
            && !isBarred(topic));
  }

  private Lost lost(KafkaTopic topic, KafkaTopic rival, String clusterId) {
    if (!rival.topicName().equals(topic.topicName())) {
      return new Lost(
          Planner.collision(topic.topicName(), rival.topicName() + " of " + rival), null);
    }
    return new Lost(
        Reason.CONFLICT.because(
            "the topic %s belongs to the KafkaTopic %s; remove one of the two resources"
                .formatted(topic.topicName(), rival)),
        owns(rival, clusterId) ? rival.toString() : null);
  }
}

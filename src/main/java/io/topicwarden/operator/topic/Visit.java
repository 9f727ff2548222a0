package io.topicwarden.operator.topic;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.topicwarden.api.Api;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.rules.Cautions;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.kube.Events;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.operator.move.Mover;
import io.topicwarden.operator.move.Moves;
import io.topicwarden.operator.telemetry.Meters;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One reconcile's hold on its resource. Each write carries the version that was planned from, so a
 * spec edit that lands in between fails the write and is not swallowed.
 */
final class Visit {
  private final Fleet fleet;
  private final Moves moves;
  private final KubeApiCalls api;
  private final Events events;
  private final Meters meters;
  private final Clock clock;
  private final Tracked tracked;
  private final DesiredTopic desired;
  private final Set<Problem> warningsAboutChanges = new LinkedHashSet<>();
  private KafkaTopic resource;
  private @Nullable String claimedBy;

  Visit(
      KafkaTopic resource,
      Fleet fleet,
      Moves moves,
      KubeApiCalls api,
      Events events,
      Meters meters,
      Clock clock) {
    this.resource = resource;
    this.fleet = fleet;
    this.moves = moves;
    this.api = api;
    this.events = events;
    this.meters = meters;
    this.clock = clock;
    tracked = fleet.track(resource);
    desired = resource.desired();
    claimedBy = resource.getStatus().claimedBy();
  }

  KafkaTopic resource() {
    return resource;
  }

  DesiredTopic desired() {
    return desired;
  }

  Tracked tracked() {
    return tracked;
  }

  Mover mover(Link link) {
    return moves.of(link);
  }

  Events events() {
    return events;
  }

  Meters meters() {
    return meters;
  }

  Instant now() {
    return clock.instant();
  }

  boolean mayScan() {
    return fleet.mayScan(resource);
  }

  Memory memory() {
    Memory unsaved = tracked.unsaved;
    return unsaved == null ? resource.getStatus().memory() : unsaved;
  }

  /** Stored with the next status, and kept in this process until then. */
  void remember(Memory memory) {
    tracked.unsaved = memory;
  }

  void claimedBy(@Nullable String owner) {
    claimedBy = owner;
  }

  /** Keeps the warnings that the next plan will not repeat. */
  void carriedOut(Plan plan) {
    plan.review().warnings().stream()
        .filter(warning -> Cautions.isAboutAChange(warning.message()))
        .forEach(warningsAboutChanges::add);
  }

  /** Whether the spec that is being worked from is still the latest. */
  boolean isCurrent() {
    return fleet
        .get(ResourceID.fromResource(resource))
        .filter(latest -> latest.generation() <= resource.generation())
        .filter(latest -> tracked.uid.equals(latest.getMetadata().getUid()))
        .isPresent();
  }

  /** Like {@link #isCurrent}, but asks the API server, with a write that changes nothing. */
  void confirm() {
    advance(
        api.replaceStatus(resource, resource.getStatus()),
        resource.getFinalizers(),
        resource.getStatus());
  }

  /** What the status says of the current spec, if that is for the given reason. */
  Optional<Standing> stands(Reason reason) {
    return resource
        .reason()
        .filter(reason::equals)
        .flatMap(same -> resource.getStatus().ready())
        .map(ready -> reason.because(String.valueOf(ready.message())));
  }

  void setFinalizer(boolean wanted) {
    if (resource.hasFinalizer(Api.FINALIZER) != wanted) {
      List<String> finalizers = new ArrayList<>(resource.getFinalizers());
      finalizers.remove(Api.FINALIZER);
      if (wanted) {
        finalizers.add(Api.FINALIZER);
      }
      String version = api.replaceFinalizers(resource, finalizers);
      if (!resource.isMarkedForDeletion()) {
        advance(version, finalizers, resource.getStatus());
      }
    }
  }

  void report(Plan plan, Outcome.@Nullable Look look) {
    report(plan, look, memory());
  }

  /** The one way to a status. It writes only a difference. */
  void report(Plan plan, Outcome.@Nullable Look look, Memory memory) {
    Set<Problem> warnings = new LinkedHashSet<>(plan.review().warnings());
    warnings.addAll(warningsAboutChanges);
    KafkaTopicStatus status = Statuses.of(resource, plan, look, memory, claimedBy, warnings, now());
    KafkaTopic before = resource;
    if (!status.equals(before.getStatus())) {
      advance(api.replaceStatus(before, status), before.getFinalizers(), status);
    }
    tracked.unsaved = null;
    Standing standing = plan.standing();
    if (standing.isStalled() && !before.reason().equals(Optional.of(standing.reason()))) {
      events.warning(resource, standing.reason().toString(), standing.message());
    }
  }

  private void advance(String version, List<String> finalizers, KafkaTopicStatus status) {
    KafkaTopic next = new KafkaTopic();
    next.setMetadata(
        resource
            .getMetadata()
            .edit()
            .withResourceVersion(version)
            .withFinalizers(finalizers)
            .build());
    next.setSpec(resource.getSpec());
    next.setStatus(status);
    fleet.wrote(resource, next);
    resource = next;
  }
}

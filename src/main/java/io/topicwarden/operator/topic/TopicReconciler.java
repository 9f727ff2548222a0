package io.topicwarden.operator.topic;

import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.operator.connection.Connection;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.kube.Events;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.operator.kube.Namespaces;
import io.topicwarden.operator.kube.Outdated;
import io.topicwarden.operator.move.Moves;
import io.topicwarden.operator.telemetry.Meters;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Decides whether a resource may go to Kafka at all, sends it there, and reports the outcome. */
public final class TopicReconciler implements Reconciler<KafkaTopic> {
  /** Long enough for the watch to bring the version that beat ours. */
  private static final Duration AFTER_CONFLICT = Duration.ofMillis(50);

  /** How often a stale read is retried before it is worth a status. */
  private static final int QUIET_RETRIES = 3;

  private final Fleet fleet;
  private final Moves moves;
  private final Connections connections;
  private final Policies policies;
  private final KubeApiCalls api;
  private final Events events;
  private final Meters meters;
  private final Clock clock;
  private final Claims claims;
  private final Removal removal;

  public TopicReconciler(
      Fleet fleet,
      Moves moves,
      Connections connections,
      Namespaces namespaces,
      Policies policies,
      KubeApiCalls api,
      Events events,
      Meters meters,
      Clock clock) {
    this.fleet = fleet;
    this.moves = moves;
    this.connections = connections;
    this.policies = policies;
    this.api = api;
    this.events = events;
    this.meters = meters;
    this.clock = clock;
    claims = new Claims(fleet, connections, policies);
    removal = new Removal(claims, connections, namespaces, api);
  }

  @Override
  public List<EventSource<?, KafkaTopic>> prepareEventSources(
      EventSourceContext<KafkaTopic> context) {
    return List.of(fleet.eventSource(context));
  }

  @Override
  public UpdateControl<KafkaTopic> reconcile(KafkaTopic resource, Context<KafkaTopic> context) {
    // Only a deletion timestamp with our finalizer deletes a topic: this event never does.
    if (context.isPrimaryResourceDeleted() || connections.isElsewhere(resource.connectionName())) {
      fleet.forget(resource);
      return UpdateControl.noUpdate();
    }
    long began = System.nanoTime();
    Visit visit = new Visit(resource, fleet, moves, api, events, meters, clock);
    Tracked tracked = visit.tracked();
    tracked.visiting = true;
    tracked.needsScan = false;
    Duration recheck;
    try {
      Outcome outcome = resource.isMarkedForDeletion() ? remove(visit) : manage(visit);
      // Work that a handover cut short is no news.
      if (outcome.plan() != null && !connections.isElsewhere(resource.connectionName())) {
        visit.report(outcome.plan(), outcome.look());
        policies.reported(visit.resource());
      }
      recheck = outcome.recheck();
    } catch (Outdated e) {
      recheck = AFTER_CONFLICT;
    } finally {
      tracked.holding = false;
      tracked.visitedAt = System.nanoTime();
      tracked.visiting = false;
      meters.reconciled(tracked.visitedAt - began);
    }
    if (!visit.resource().reason().equals(resource.reason())) {
      fleet.namesakes(resource).forEach(fleet::wake);
    }
    UpdateControl<KafkaTopic> done = UpdateControl.noUpdate();
    return recheck == null ? done : done.rescheduleAfter(recheck);
  }

  private Outcome manage(Visit visit) {
    DesiredTopic desired = visit.desired();
    // As it was found: a status written on the way says less of what had been accepted.
    KafkaTopic found = visit.resource();
    Policy policy = policies.of(found);
    boolean deletes = Removal.deletes(desired, policy);
    if (!deletes) {
      visit.setFinalizer(false);
    }
    if (desired.mode() == Mode.PAUSED || !desired.errors().isEmpty()) {
      visit.tracked().seen = null;
      claims.owner(found).ifPresent(visit::claimedBy);
      Review review = Review.offline(desired, policy);
      return desired.errors().isEmpty()
          ? Outcome.of(Reason.PAUSED.because("mode is Paused, so the topic is not looked at"))
          : new Outcome(Plan.stopped(review.refusal().orElseThrow(), review), null, null);
    }
    return connected(
        visit,
        link -> {
          Optional<Claims.Lost> lost = claims.claim(visit, link.cluster().id());
          if (lost.isPresent()) {
            return yieldTo(lost.get(), visit, link);
          }
          // Before the topic exists, so that no removal can slip between the two.
          visit.setFinalizer(deletes);
          Supplier<Policy> current = () -> policies.toWorkUnder(found);
          return new Convergence(visit, link, current, claims.isBarred(visit.resource())).run();
        });
  }

  private Outcome remove(Visit visit) {
    Policy policy = policies.of(visit.resource());
    return removal.run(visit, policy, work -> connected(visit, work));
  }

  private static Outcome yieldTo(Claims.Lost lost, Visit visit, Link link) {
    visit.tracked().seen = null;
    visit.remember(visit.memory().disowned());
    if (lost.owner() != null) {
      visit.claimedBy(lost.owner());
    }
    Outcome.Look nothing = new Outcome.Look(link.cluster().id(), null);
    return new Outcome(Plan.stopped(lost.standing()), nothing, Outcome.RECHECK);
  }

  /** Work that needs Kafka. */
  interface Work {
    Outcome on(Link link) throws KafkaFailure;
  }

  private Outcome connected(Visit visit, Work work) {
    KafkaTopic resource = visit.resource();
    String name = resource.connectionName();
    KafkaConnection declared = connections.declared(name).orElse(null);
    if (declared == null) {
      return Outcome.of(
          Reason.KAFKA_UNAVAILABLE.because(
              "spec.connection: there is no KafkaConnection named %s; create it"
                  .formatted(Text.quote(name))));
    }
    Optional<String> refusal = connections.refusal(declared, resource.namespace());
    if (refusal.isPresent()) {
      visit.tracked().seen = null;
      return Outcome.of(Reason.POLICY_VIOLATION.because(refusal.get()));
    }
    Connection connection = connections.probed(declared).orElse(null);
    if (connection == null) {
      return Outcome.NO_NEWS;
    } else if (connection.link() == null) {
      return outage(resource, connection.fault());
    }
    String clusterId = connection.link().cluster().id();
    Memory.Owned owned = visit.memory().topic();
    if (owned != null
        && !owned.clusterId().equals(clusterId)
        && declared.getSpec().clusterId == null) {
      return Outcome.of(
          Reason.KAFKA_UNAVAILABLE.because(
              ("the topic is on the cluster %s, but the connection leads to %s; if that is meant,"
                      + " set clusterId: %2$s on the connection")
                  .formatted(owned.clusterId(), clusterId)));
    }
    try {
      return work.on(connection.link());
    } catch (KafkaFailure failure) {
      return failed(visit, failure);
    }
  }

  private static Outcome failed(Visit visit, KafkaFailure failure) {
    Tracked tracked = visit.tracked();
    Outcome outcome =
        switch (failure.kind()) {
          case STALE ->
              tracked.failures() < QUIET_RETRIES || !hasWorkPending(visit.resource())
                  ? Outcome.NO_NEWS
                  : Outcome.of(
                      Reason.PROGRESSING.because(
                          "Kafka's answers disagree: " + failure.getMessage()));
          case UNAVAILABLE -> outage(visit.resource(), failure.getMessage());
          case DENIED, REJECTED -> Outcome.of(Reason.REJECTED.because(failure.getMessage()));
        };
    boolean refusedDeletion = failure.isRefusal() && visit.resource().isMarkedForDeletion();
    return outcome.recheckAfter(
        refusedDeletion
            ? tracked.backOff(Duration.ofSeconds(5), Duration.ofMinutes(1))
            : tracked.backOff());
  }

  /** An outage is no news about a topic that needs nothing. */
  private static Outcome outage(KafkaTopic resource, String fault) {
    return hasWorkPending(resource)
        ? Outcome.of(
            Reason.KAFKA_UNAVAILABLE.because(
                "connection " + resource.connectionName() + ": " + fault))
        : Outcome.NO_NEWS;
  }

  private static boolean hasWorkPending(KafkaTopic resource) {
    return resource.isMarkedForDeletion()
        || resource.reason().filter(reason -> reason.phase() != Reason.Phase.RECONCILING).isEmpty();
  }
}

package io.topicwarden.operator.topic;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.api.Api;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.operator.kube.Namespaces;
import io.topicwarden.operator.kube.SharedRead;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes the topic of a resource that is being removed, or lets the resource go without. */
final class Removal {
  private static final Logger LOG = LoggerFactory.getLogger(Removal.class);

  private final Claims claims;
  private final Connections connections;
  private final Namespaces namespaces;
  private final SharedRead<Boolean> crdIsGoing;

  Removal(Claims claims, Connections connections, Namespaces namespaces, KubeApiCalls api) {
    this.claims = claims;
    this.connections = connections;
    this.namespaces = namespaces;
    crdIsGoing = new SharedRead<>(() -> api.isKindBeingRemoved(KafkaTopic.class));
  }

  static boolean deletes(DesiredTopic desired, Policy policy) {
    return desired.deleteWithResource() && desired.mode() == Mode.MANAGE && policy.allowsDelete();
  }

  Outcome run(Visit visit, Policy policy, Function<TopicReconciler.Work, Outcome> connected) {
    KafkaTopic resource = visit.resource();
    Memory.Owned owned = visit.memory().topic();
    if (!resource.hasFinalizer(Api.FINALIZER)) {
      visit.tracked().seen = null;
      return Outcome.NO_NEWS;
    } else if (owned == null || !deletes(visit.desired(), policy)) {
      return release(visit);
    } else if (crdIsGoing.get()) {
      return keep(visit, "the KafkaTopic CRD is being removed");
    }
    Outcome outcome = connected.apply(link -> delete(visit, link, policy));
    Plan plan = outcome.plan();
    if (plan == null) {
      return outcome;
    }
    boolean hopeless =
        plan.standing().isStalled() || connections.declared(resource.connectionName()).isEmpty();
    if (hopeless && namespaces.isTerminating(resource.namespace())) {
      return keep(visit, "its namespace is terminating, and: " + plan.standing().message());
    }
    Standing stuck =
        plan.standing()
            .reason()
            .because(
                plan.standing().message()
                    + "\nTo keep the topic and let the resource go, set deletionPolicy: Retain");
    return new Outcome(
        plan.unmade(stuck), outcome.look(), requireNonNullElse(outcome.recheck(), Outcome.RECHECK));
  }

  private Outcome delete(Visit visit, Link link, Policy policy) throws KafkaFailure {
    Observer observer = new Observer(visit, link, () -> policy);
    Situation situation = observer.situation(observer.look());
    if (situation.live() == null) {
      return release(visit);
    } else if (!situation.isOwned()) {
      return keep(visit, "another topic has taken its name");
    } else if (situation.reserved().protects(visit.desired().name())) {
      return keep(visit, "it is protected");
    }
    Plan plan = observer.planDeletion(situation);
    Optional<KafkaTopic> heir = claims.heir(visit.resource(), link.cluster().id());
    if (heir.isPresent()) {
      return keep(visit, heir.get() + " names it too");
    } else if (plan.changes().isEmpty()) {
      return new Outcome(plan, new Outcome.Look(link.cluster().id(), situation.live()), null);
    }
    new Applier(visit, link).delete(situation, plan);
    return release(visit);
  }

  private static Outcome keep(Visit visit, String why) {
    LOG.warn("{}: the topic is kept: {}", visit.resource(), Text.oneLine(why, 1000));
    visit.events().warning(visit.resource(), "TopicKept", "the topic is kept: " + why);
    return release(visit);
  }

  private static Outcome release(Visit visit) {
    visit.tracked().seen = null;
    visit.setFinalizer(false);
    return Outcome.NO_NEWS;
  }
}

package io.topicwarden.operator.topic;

import io.topicwarden.core.plan.Change;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.TopicState;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.TopicWriter;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.move.Mover;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Brings one topic to its spec: look, plan, apply, and again until a plan has nothing to do. */
final class Convergence {
  /** More than any plan needs; something that undoes each change must not keep a thread. */
  private static final int MOST_ROUNDS = 4;

  private final Visit visit;
  private final Link link;
  private final boolean barred;
  private final Observer observer;
  private final Applier applier;
  private @Nullable ObservedTopic live;

  /** With {@code barred}, the resource may create its topic but not adopt it. */
  Convergence(Visit visit, Link link, Supplier<Policy> policy, boolean barred) {
    this.visit = visit;
    this.link = link;
    this.barred = barred;
    observer = new Observer(visit, link, policy);
    applier = new Applier(visit, link);
  }

  Outcome run() throws KafkaFailure {
    live = observer.look();
    if (barred && live != null) {
      return outcome(Plan.stopped(Claims.barred(visit.resource())), null);
    }
    visit.claimedBy(null);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Situation situation = observer.situation(live);
      Plan plan = observer.plan(situation);
      boolean manages = visit.desired().mode() == Mode.MANAGE;
      if (!plan.questions().isEmpty()) {
        return handOverToScans(situation, plan, manages);
      } else if (!manages) {
        return observed(plan);
      } else if (plan.changes().isEmpty()) {
        return settled(situation, plan);
      }
      try {
        ObservedTopic after = applier.apply(situation, plan);
        live = after;
        List<Change> unseen = plan.changes().stream().filter(c -> !c.showsIn(after)).toList();
        if (!unseen.isEmpty()) {
          return notApplied(plan, unseen);
        } else if (situation.lost() != null) {
          // Its StateLost approval is spent now, so the next plan must not meet the loss again.
          applier.own(after, plan.defaults());
        }
      } catch (KafkaFailure failure) {
        return failed(situation, plan, failure);
      }
    }
    Standing undone = Reason.NOT_APPLIED.because("each change is undone as soon as it is made");
    return outcome(Plan.stopped(undone), stubborn());
  }

  /** Reading records can take minutes, so it is done in a lane of its own. */
  private Outcome handOverToScans(Situation situation, Plan plan, boolean manages) {
    if (manages) {
      applier.keepLonger(situation, plan.waiting());
    }
    visit.tracked().needsScan = true;
    if (visit.stands(Reason.IN_SYNC).isEmpty()) {
      return Outcome.again(Duration.ZERO);
    }
    // Other scans may be ahead of it, and Ready would be untrue all that time.
    visit.tracked().driftedAt = visit.resource().generation();
    return outcome(plan, Duration.ZERO);
  }

  private Outcome observed(Plan plan) {
    visit.tracked().succeeded();
    boolean refused = plan.standing().isStalled() && plan.holds().isEmpty();
    if (refused || (plan.pending().isEmpty() && plan.holds().isEmpty())) {
      return outcome(plan.unmade(plan.standing()), recheck(plan));
    }
    String holds = plan.holds().isEmpty() ? "" : ". It would be held: " + plan.standing().message();
    Standing drifted =
        Reason.DRIFTED.because(
            "mode is Observe, so this is not done: " + Change.describeAll(plan.pending()) + holds);
    return outcome(plan.unmade(drifted), recheck(plan));
  }

  private Outcome settled(Situation situation, Plan plan) {
    visit.tracked().succeeded();
    ObservedTopic topic = live;
    boolean inSync = topic != null && plan.isInSync();
    if (topic != null && (inSync || (situation.isOwned() && topic.state().settings().compacts()))) {
      Memory.Owned owned = situation.memory().topic();
      applier.own(topic, inSync || owned == null ? plan.defaults() : owned.defaults());
    }
    TopicState reached = topic != null && inSync ? topic.state() : null;
    visit.remember(visit.memory().withSpent(situation.approvals().spentAfter(List.of(), reached)));
    Integer movingTo = situation.movingTo();
    if (topic != null && movingTo != null && plan.standing().reason() == Reason.REASSIGNING) {
      Mover.News news = visit.mover(link).follow(visit.resource(), topic, movingTo);
      return outcome(plan.unmade(news.standing()), news.recheck());
    }
    return outcome(plan, recheck(plan));
  }

  private Outcome notApplied(Plan plan, List<Change> unseen) {
    Standing standing =
        Reason.NOT_APPLIED.because(
            "Kafka accepted this but does not show it: "
                + Change.describeAll(unseen)
                + ignoreHint(unseen));
    return outcome(plan.unmade(standing), stubborn());
  }

  private Outcome failed(Situation situation, Plan plan, KafkaFailure failure) throws KafkaFailure {
    if (failure.kind() == KafkaFailure.Kind.STALE) {
      throw failure;
    } else if (failure.kind() == KafkaFailure.Kind.UNAVAILABLE) {
      Standing unavailable = Reason.KAFKA_UNAVAILABLE.because(failure.getMessage());
      return outcome(plan.unmade(unavailable), visit.tracked().backOff());
    }
    Optional<String> collision = TopicWriter.collision(failure);
    if (collision.isPresent()) {
      Standing conflict = Planner.collision(visit.desired().name(), collision.get());
      return outcome(Plan.stopped(conflict), Outcome.RECHECK);
    }
    if (plan.changes().size() > 1) {
      applier.keepLonger(situation, plan.changes());
    }
    String hint = failure.kind() == KafkaFailure.Kind.REJECTED ? ignoreHint(plan.changes()) : "";
    Standing rejected =
        Reason.REJECTED.because(
            "Kafka refuses to %s: %s%s"
                .formatted(
                    live == null ? "create the topic" : "change the topic",
                    failure.getMessage(),
                    hint));
    return outcome(plan.unmade(rejected), stubborn());
  }

  private static String ignoreHint(List<Change> changes) {
    List<String> keys =
        Change.only(Change.Configure.class, changes).stream().map(Change.Configure::key).toList();
    return keys.isEmpty()
        ? ""
        : ". If the provider owns a key, list it in ignoreConfig: ["
            + String.join(", ", keys)
            + "]";
  }

  private Duration stubborn() {
    return visit.tracked().backOff(Duration.ofSeconds(5), Duration.ofMinutes(5));
  }

  /** The drift scan sees changes to the topic; these depend on other things too. */
  private static @Nullable Duration recheck(Plan plan) {
    Reason reason = plan.standing().reason();
    return !plan.holds().isEmpty()
            || reason == Reason.CONFLICT
            || reason.phase() == Reason.Phase.RECONCILING
        ? Outcome.RECHECK
        : null;
  }

  private Outcome outcome(Plan plan, @Nullable Duration recheck) {
    return new Outcome(plan, new Outcome.Look(link.cluster().id(), live), recheck);
  }
}

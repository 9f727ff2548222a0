package io.topicwarden.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.topicwarden.core.hazards.AdoptionRemovesConfig;
import io.topicwarden.core.hazards.DurabilityLoss;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.Exposure;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.hazards.Hold;
import io.topicwarden.core.hazards.NoEvidence;
import io.topicwarden.core.hazards.Question;
import io.topicwarden.core.hazards.Ruling;
import io.topicwarden.core.hazards.StateLost;
import io.topicwarden.core.hazards.TopicInUse;
import io.topicwarden.core.hazards.Transition;
import io.topicwarden.core.hazards.UnknownFallback;
import io.topicwarden.core.hazards.WriteOutage;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.TopicNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Decides, from a spec and what Kafka has, which changes to make and which to hold. */
public final class Planner {
  private final Situation situation;
  private final Evidence evidence;
  private final Target target;
  private final Outlook outlook;
  private final List<Change> changes;

  private Planner(Situation situation, Evidence evidence, Target target, Cluster cluster) {
    this.situation = situation;
    this.evidence = evidence;
    this.target = target;
    this.outlook = new Outlook(situation, cluster);
    this.changes = target.changes(situation, outlook.fallback());
  }

  /** Call again with more evidence for as long as the plan has questions. */
  public static Plan plan(Situation situation, Evidence evidence) {
    Optional<Standing> offLimits = offLimits(situation);
    if (offLimits.isPresent()) {
      return Plan.stopped(offLimits.get());
    }
    Target target = Target.of(situation);
    Cluster cluster = situation.cluster();
    if (!target.removals(situation).isEmpty()) {
      try {
        cluster = evidence.ifAvailable(new Question.Fallbacks()).orElse(Cluster.UNKNOWN);
      } catch (NoEvidence unasked) {
        return Plan.asking(Set.of(new Question.Fallbacks()), List.of());
      }
    }
    return new Planner(situation, evidence, target, cluster).plan();
  }

  /** For an owned, live topic whose resource is being removed under {@code Delete}. */
  public static Plan planDeletion(Situation situation, Evidence evidence) {
    ObservedTopic live = requireNonNull(situation.live());
    List<Change> delete = List.of(new Change.Delete(live.id()));
    Ruling ruling = rule(situation, evidence, List.of(TopicInUse.of(live)));
    if (!ruling.questions().isEmpty()) {
      return Plan.asking(ruling.questions(), delete);
    }
    boolean held = !ruling.holds().isEmpty();
    return new Plan(
        held ? List.of() : delete,
        held ? delete : List.of(),
        held ? standing(ruling.holds()) : Reason.PROGRESSING.because("deleting the topic"),
        ruling.holds(),
        ruling.used(),
        Review.CLEAN,
        Map.of(),
        Set.of());
  }

  public static Standing collision(String name, String other) {
    return Reason.CONFLICT.because(
        "%s collides with the topic %s, as Kafka confuses '.' with '_'; choose another name"
            .formatted(name, other));
  }

  /** Why the name may not be used at all, if so. */
  public static Optional<Standing> offLimits(Situation situation) {
    String name = situation.desired().name();
    if (situation.reserved().protects(name)) {
      String way =
          TopicNames.INTERNAL.contains(name)
              ? "it is Kafka's own, and no resource may manage it"
              : "to manage it, leave it out of the connection's protectedTopics";
      return Optional.of(Reason.PROTECTED.because(name + " is protected; " + way));
    }
    return Optional.ofNullable(situation.collidesWith()).map(other -> collision(name, other));
  }

  private Plan plan() {
    Review review = Review.of(situation, outlook.subjects(changes));
    Optional<Standing> refusal = review.refusal();
    if (refusal.isPresent()) {
      return stalled(refusal.get(), List.of(), review);
    }
    Steps steps = Steps.of(situation, changes);
    // Later steps are ruled on now, so that no edit is left half made, but spend nothing yet.
    List<Exposure> first = exposures(steps.now());
    List<Exposure> all = new ArrayList<>(first);
    if (!steps.later().isEmpty()) {
      // Keys are not read again at each look during a move, but once it has ended.
      boolean waits = situation.movingTo() != null && steps.now().isEmpty();
      exposures(changes).stream()
          .filter(e -> e.hazard() != Hazard.WRITE_OUTAGE)
          .filter(e -> !waits || e.hazard() != Hazard.KEY_REMAP)
          .forEach(all::add);
    }
    Ruling ruling = rule(situation, evidence, all);
    if (!ruling.questions().isEmpty()) {
      return Plan.asking(ruling.questions(), changes);
    } else if (!ruling.holds().isEmpty()) {
      return stalled(standing(ruling.holds()), ruling.holds(), review);
    }
    boolean idle = steps.now().isEmpty() && !steps.later().isEmpty();
    return new Plan(
        steps.now(),
        steps.later(),
        steps.standing(),
        List.of(),
        idle ? List.of() : rule(situation, evidence, first).used(),
        review,
        target.defaults(),
        Set.of());
  }

  private Plan stalled(Standing standing, List<Hold> holds, Review review) {
    List<Change> anyway = KeepsLonger.among(situation, outlook, changes);
    List<Change> waiting = changes.stream().filter(change -> !anyway.contains(change)).toList();
    return new Plan(
        anyway, waiting, standing, holds, List.of(), review, target.defaults(), Set.of());
  }

  private List<Exposure> exposures(List<Change> step) {
    List<Exposure> exposures = new ArrayList<>();
    ObservedTopic live = situation.live();
    Memory.Owned lost = situation.lost();
    if (lost != null) {
      StateLost.of(lost.id(), lost.compacts(), live, situation.desired().deleteWithResource())
          .ifPresent(exposures::add);
    }
    if (live == null || step.isEmpty()) {
      return exposures;
    }
    List<String> removed =
        Change.only(Change.Configure.class, step).stream()
            .filter(change -> change.to() == null)
            .map(Change.Configure::key)
            .toList();
    if (!situation.isOwned() && !removed.isEmpty()) {
      AdoptionRemovesConfig.of(live, removed).ifPresent(exposures::add);
    }
    boolean keysMatter =
        !Boolean.FALSE.equals(situation.desired().keyed())
            || situation.policy().handling(Hazard.KEY_REMAP) == Hazard.Handling.DENY;
    for (Transition transition : outlook.transitions(live, step)) {
      exposures.addAll(transition.exposures(keysMatter));
      exposures.addAll(UnknownFallback.of(transition, removed));
      WriteOutage.of(transition).ifPresent(exposures::add);
      if (situation.movingTo() == null && !Change.only(Change.Replicate.class, step).isEmpty()) {
        DurabilityLoss.whileFilling(transition).ifPresent(exposures::add);
      }
    }
    return exposures;
  }

  private static Ruling rule(Situation situation, Evidence evidence, List<Exposure> exposures) {
    return Ruling.on(exposures, situation.policy()::handling, situation.approvals(), evidence);
  }

  private static Standing standing(List<Hold> holds) {
    boolean denied = holds.stream().anyMatch(hold -> hold.offer() == null);
    return (denied ? Reason.POLICY_VIOLATION : Reason.HELD)
        .because(holds.stream().map(h -> h.hazard() + ": " + h.message()).collect(joining("\n")));
  }
}

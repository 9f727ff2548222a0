package io.topicwarden.operator.topic;

import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.Hold;
import io.topicwarden.core.hazards.Question;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Sighting;
import io.topicwarden.kafka.Inspector;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.ScanControl;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.kube.Outdated;
import io.topicwarden.operator.move.Mover;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks at one resource's topic, and at its records where a plan asks for that. */
final class Observer {
  /** How long a broker's cache is given to catch up before a surprising read is believed. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** A scan that takes longer is worth a status, and outdates what was read before it. */
  private static final Duration LONG_SCAN = Duration.ofSeconds(1);

  private final Visit visit;
  private final Link link;
  private final Supplier<Policy> policy;
  private final Tracked tracked;
  private final Inspector inspector;

  Observer(Visit visit, Link link, Supplier<Policy> policy) {
    this.visit = visit;
    this.link = link;
    this.policy = policy;
    tracked = visit.tracked();
    inspector = link.kafka().inspector();
  }

  /** Null where the topic does not exist. An owned topic is not taken for lost on one read. */
  @Nullable ObservedTopic look() throws KafkaFailure {
    String name = visit.desired().name();
    Memory memory = visit.memory();
    Predicate<Optional<ObservedTopic>> unchanged =
        read -> Sighting.of(read.orElse(null)).equals(tracked.seen);
    Predicate<Optional<ObservedTopic>> unsurprising =
        unchanged.or(
            read ->
                !tracked.isSuperseded(Sighting.of(read.orElse(null)))
                    && (memory.topic() == null || memory.owns(read.orElse(null))));
    // Drift may be on one broker alone, and each read goes to any of them.
    Predicate<Optional<ObservedTopic>> expected =
        tracked.takeDriftReport() ? unsurprising.and(unchanged.negate()) : unsurprising;
    // Between two probes another cluster may take the address. A known topic id rules that out.
    var sameCluster = memory.topic() == null ? link.kafka().checkId(link.cluster().id()) : null;
    Optional<ObservedTopic> read =
        link.kafka().reader().readUntil(name, memory.topic(), PATIENCE, expected);
    if (sameCluster != null) {
      sameCluster.await();
    }
    if (!unsurprising.test(read) && !memory.owns(read.orElse(null))) {
      link.kafka().checkId(link.cluster().id()).await();
      if (read.isEmpty()) {
        link.kafka().writer().confirmAbsent(name);
      }
    }
    tracked.seen = Sighting.of(read.orElse(null));
    return read.orElse(null);
  }

  Situation situation(@Nullable ObservedTopic live) {
    Mover.View view =
        visit.mover(link).view(visit.resource(), live, visit.desired().replicationFactor());
    return new Situation(
        visit.desired(),
        view.live(),
        live == null ? link.kafka().survey().collidesWith(visit.desired().name()) : null,
        link.cluster(),
        link.resource().getSpec().reserved(),
        policy.get(),
        visit.memory(),
        view.movingTo(),
        visit.resource().getStatus().offered(),
        visit.now());
  }

  /** The plan has questions left only where records must be read and this lane may not. */
  Plan plan(Situation situation) throws KafkaFailure {
    ObservedTopic live = situation.live();
    ScanControl control = new Control(situation);
    HeldScans earlier = tracked.heldScans;
    if (live != null
        && earlier != null
        && earlier.standFor(live, control.budget(), extentOrNone(live))) {
      Plan stillHeld = inquire(situation, earlier.scans(), control).plan();
      if (!stillHeld.holds().isEmpty()) {
        return stillHeld;
      }
    }
    tracked.heldScans = null;
    long began = System.nanoTime();
    Inspector.Inquiry inquiry = inquire(situation, Evidence.NONE, control);
    Evidence scans = inquiry.evidence().only(Question::readsRecords);
    // A denial is cheap to ask for again, and its hold must lift soon after the ACL is granted.
    boolean worthKeeping = !inquiry.mayNotRead();
    if (live == null || scans.isEmpty()) {
      return inquiry.plan();
    }
    long ended = System.nanoTime();
    if (!visit.isCurrent()) {
      throw new Outdated();
    } else if (ended - began > LONG_SCAN.toNanos()) {
      ObservedTopic now = situation(look()).live();
      if (now == null || !now.id().equals(live.id()) || now.partitions() != live.partitions()) {
        throw new Outdated();
      }
      inquiry = inquire(situation(now), scans, control);
    }
    List<Hold> holds = inquiry.plan().holds();
    if (!holds.isEmpty() && worthKeeping) {
      Map<Integer, Long> starts = inquiry.evidence().knownStarts();
      boolean conclusive = holds.stream().allMatch(Hold::known);
      tracked.heldScans =
          new HeldScans(scans, live.id(), control.budget(), starts, conclusive, began, ended);
    }
    return inquiry.plan();
  }

  Plan planDeletion(Situation situation) {
    return inspector
        .inquire(
            situation.live(),
            Evidence.NONE,
            new Control(situation),
            evidence -> Planner.planDeletion(situation, evidence))
        .plan();
  }

  private Inspector.Inquiry inquire(Situation situation, Evidence known, ScanControl control) {
    return inspector.inquire(
        situation.live(), known, control, evidence -> Planner.plan(situation, evidence));
  }

  private Answers.Extent extentOrNone(ObservedTopic live) {
    try {
      return inspector.extent(live);
    } catch (KafkaFailure e) {
      return new Answers.Extent(Map.of(), Map.of());
    }
  }

  private final class Control implements ScanControl {
    private final long began = System.nanoTime();
    private final Situation situation;
    private boolean announced;

    Control(Situation situation) {
      this.situation = situation;
    }

    @Override
    public ScanBudget budget() {
      return link.resource().getSpec().scanBudget();
    }

    @Override
    public boolean mayScan() {
      return visit.mayScan();
    }

    @Override
    public boolean goOn(long records, long offsets) {
      if (!announced && System.nanoTime() - began > LONG_SCAN.toNanos()) {
        announced = true;
        // A hold that is only being checked again keeps its status.
        if (visit.resource().reason().isEmpty()) {
          Standing reading = Reason.PROGRESSING.because("reading the records before a change");
          visit.report(
              Planner.plan(situation, Evidence.NONE).unmade(reading),
              new Outcome.Look(link.cluster().id(), situation.live()));
        }
      }
      return visit.isCurrent();
    }
  }
}

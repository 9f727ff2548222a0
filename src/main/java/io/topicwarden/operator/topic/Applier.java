package io.topicwarden.operator.topic;

import io.topicwarden.core.hazards.Approval;
import io.topicwarden.core.plan.Change;
import io.topicwarden.core.plan.KeepsLonger;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Sighting;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.TopicReader;
import io.topicwarden.kafka.TopicWriter;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.kube.Outdated;
import io.topicwarden.operator.telemetry.ChangeEntry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out one plan's changes, and leaves a record of each. */
final class Applier {
  private static final Logger LOG = LoggerFactory.getLogger(Applier.class);

  /** How long Kafka gets to show a change; little, where it has failed to before. */
  private static final Duration READ_BACK = Duration.ofSeconds(8);

  private static final Duration READ_BACK_AGAIN = Duration.ofMillis(500);

  private final Visit visit;
  private final Link link;
  private final TopicWriter writer;
  private final String name;
  private final boolean wasInSync;
  private boolean changed;

  Applier(Visit visit, Link link) {
    this.visit = visit;
    this.link = link;
    writer = link.kafka().writer();
    name = visit.desired().name();
    wasInSync =
        visit.stands(Reason.IN_SYNC).isPresent()
            || visit.tracked().driftedAt == visit.resource().generation();
  }

  /** Gives the topic as Kafka shows it afterwards. */
  ObservedTopic apply(Situation situation, Plan plan) throws KafkaFailure {
    ObservedTopic live = situation.live();
    ObservedTopic after;
    if (live == null) {
      Change.Create create = Change.only(Change.Create.class, plan.changes()).get(0);
      after = guarded(situation, plan, () -> writer.create(name, create));
      log(List.of(create), situation.lost() == null ? "new" : "lost");
      own(after, plan.defaults());
    } else {
      after = change(situation, plan, live);
      enlist(plan, after);
    }
    visit.tracked().supersede(Sighting.of(live));
    visit.tracked().seen = Sighting.of(after);
    visit.carriedOut(plan);
    return after;
  }

  void delete(Situation situation, Plan plan) throws KafkaFailure {
    Change.Delete delete = Change.only(Change.Delete.class, plan.changes()).get(0);
    if (visit.resource().reason().isPresent()) {
      visit.confirm(); // It has waited, and a switch to Retain may be ahead of our watch.
    }
    guarded(
        situation,
        plan,
        () -> {
          writer.delete(delete);
          return delete;
        });
    log(plan.changes(), "resource removed");
    visit.events().normal(visit.resource(), "Deleted", delete.describe());
  }

  /** Makes those of the changes that only keep records longer. The next plan sees how it went. */
  void keepLonger(Situation situation, List<Change> changes) {
    try {
      configure(KeepsLonger.among(situation, changes));
    } catch (KafkaFailure e) {
      LOG.warn("{}: retention not raised: {}", visit.resource(), e.getMessage());
    }
  }

  void own(ObservedTopic live, Map<String, String> defaults) {
    Memory before = visit.memory();
    visit.remember(before.owning(link.cluster().id(), live, defaults));
    if (before.topic() != null && !before.owns(live)) {
      String loss =
          "topic id %s was deleted behind the operator's back, with its records; %s has the name now"
              .formatted(before.topic().id(), live.id());
      LOG.warn("{}: {}", visit.resource(), loss);
      visit.events().warning(visit.resource(), "TopicLost", loss);
    }
  }

  private ObservedTopic change(Situation situation, Plan plan, ObservedTopic live)
      throws KafkaFailure {

    List<Change.AddPartitions> growth = Change.only(Change.AddPartitions.class, plan.changes());
    guarded(
        situation,
        plan,
        () -> {
          configure(plan.changes());
          for (Change.AddPartitions add : growth) {
            writer.addPartitions(name, add);
            announce(List.of(add));
          }
          return plan;
        });
    Duration patience = visit.tracked().failures() == 0 ? READ_BACK : READ_BACK_AGAIN;
    Predicate<ObservedTopic> shown = read -> plan.changes().stream().allMatch(c -> c.showsIn(read));
    TopicReader reader = link.kafka().reader();
    return growth.isEmpty()
        ? reader.readConfigUntil(live, patience, shown)
        : reader
            .readUntil(
                name, visit.memory().topic(), patience, read -> read.filter(shown).isPresent())
            .orElse(live);
  }

  /** Only once the rest of the step shows, so that min ISR is down before the factor. */
  private void enlist(Plan plan, ObservedTopic live) {
    if (plan.changes().stream().allMatch(change -> change.showsIn(live))) {
      for (Change.Replicate move : Change.only(Change.Replicate.class, plan.changes())) {
        visit.mover(link).enlist(visit.resource(), live, move.to());
        announce(List.of(move));
      }
    }
  }

  private void configure(List<Change> changes) throws KafkaFailure {
    List<Change.Configure> configures = Change.only(Change.Configure.class, changes);
    if (!configures.isEmpty()) {
      spellOut(configures);
      writer.configure(name, configures);
      announce(configures);
    }
  }

  /**
   * A broker that restarts may give a topic the overrides of a deleted namesake. The controller
   * does not know of those, and passes a removal on only for a key that it has seen set.
   */
  private void spellOut(List<Change.Configure> configures) throws KafkaFailure {
    List<Change.Configure> spelled = configures.stream().map(Change.Configure::spelledOut).toList();
    try {
      if (!spelled.equals(configures)) {
        writer.configure(name, spelled);
        changed = true;
      }
    } catch (KafkaFailure e) {
      if (!e.isRefusal()) {
        throw e;
      }
      // A provider may refuse as an override what it gives as a default.
    }
  }

  private interface Call<T> {
    T make() throws KafkaFailure;
  }

  /**
   * Records what must outlive a crash, and only then calls Kafka. An approval comes back only where
   * Kafka refused; with no answer it stays spent, as it may have been used.
   */
  private <T> T guarded(Situation situation, Plan plan, Call<T> call) throws KafkaFailure {
    Memory before = visit.memory();
    boolean provesCreation = situation.live() == null && !situation.policy().allowsAdoption();
    // A move is dropped for as long as its resource reads as in conflict.
    if (!plan.spends().isEmpty() || provesCreation || visit.stands(Reason.CONFLICT).isPresent()) {
      Standing progressing = Reason.PROGRESSING.because(Change.describeAll(plan.changes()));
      visit.report(
          plan.unmade(visit.stands(Reason.REJECTED).orElse(progressing)),
          new Outcome.Look(link.cluster().id(), situation.live()),
          before
              .withSpent(situation.approvals().spentAfter(plan.spends(), null))
              .withCreating(provesCreation));
    } else if (!visit.isCurrent()) {
      throw new Outdated();
    }
    changed = false;
    try {
      T result = call.make();
      for (Approval approval : plan.spends()) {
        visit.events().warning(visit.resource(), "ApprovalUsed", approval.toString());
      }
      return result;
    } catch (KafkaFailure failure) {
      if (failure.isRefusal() && !changed) {
        visit.remember(before);
      } else if (failure.kind() == KafkaFailure.Kind.STALE) {
        visit.remember(visit.memory().withCreating(false)); // The topic may be anyone's.
      }
      throw failure;
    }
  }

  private void announce(List<? extends Change> changes) {
    changed = true;
    String words = Change.describeAll(changes);
    log(changes, wasInSync ? "drift" : "spec");
    if (wasInSync) {
      visit.meters().driftRepaired(link.resource().name());
      visit
          .events()
          .warning(visit.resource(), "DriftRepaired", "Kafka differed from the spec: " + words);
    } else {
      visit.events().normal(visit.resource(), "Updated", words);
    }
  }

  private void log(List<? extends Change> changes, String why) {
    for (Change change : changes) {
      LOG.info(
          "{}",
          new ChangeEntry(visit.resource().toString(), link.resource().name(), name, change, why));
    }
  }
}

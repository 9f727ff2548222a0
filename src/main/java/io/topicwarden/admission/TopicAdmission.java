package io.topicwarden.admission;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.policy.Past;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Reserved;
import io.topicwarden.core.topic.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the reconciler's verdict on a KafkaTopic, as far as caches and its status can tell. */
final class TopicAdmission {
  private final Caches caches;

  TopicAdmission(Caches caches) {
    this.caches = caches;
  }

  /** {@code old} is null for a create. An edit answers only for the faults that it adds. */
  Verdict judge(KafkaTopic topic, @Nullable KafkaTopic old) {
    if (old == null) {
      return review(topic, null);
    } else if (topic.getSpec().equals(old.getSpec()) && labels(topic).equals(labels(old))) {
      return Verdict.CLEAN;
    }
    Verdict verdict = review(topic, old);
    if (verdict.refusals().isEmpty() || isAWayOut(topic, old)) {
      return verdict.excusing(any -> true);
    }
    return verdict.excusing(review(old, old).refusals()::contains);
  }

  /** What releases or stops a resource must work whatever else is wrong with it. */
  private static boolean isAWayOut(KafkaTopic topic, KafkaTopic old) {
    DesiredTopic now = topic.desired();
    DesiredTopic before = old.desired();
    return old.isMarkedForDeletion()
        || !topic.getFinalizers().containsAll(old.getFinalizers())
        || (before.deleteWithResource() && !now.deleteWithResource())
        || (before.mode() != Mode.PAUSED && now.mode() == Mode.PAUSED);
  }

  private Verdict review(KafkaTopic topic, @Nullable KafkaTopic old) {
    List<Object> refusals = new ArrayList<>();
    List<Object> warnings = new ArrayList<>();
    // A topic that breaks a rule already may be observed, as import writes it.
    List<Object> broken = topic.desired().mode() == Mode.OBSERVE ? warnings : refusals;
    KafkaConnection connection = caches.connection(topic.connectionName()).orElse(null);
    Reserved reserved = connection == null ? Reserved.DEFAULT : connection.getSpec().reserved();
    Situation situation = situation(topic, old, reserved);
    if (connection == null) {
      // It may be a moment behind, in the same apply.
      warnings.add(
          "spec.connection: there is no KafkaConnection named %s yet"
              .formatted(Text.quote(topic.connectionName())));
    } else {
      caches.refusal(connection, topic.namespace()).ifPresent(refusals::add);
      Planner.offLimits(situation)
          .ifPresent(standing -> broken.add(new Problem("spec.topicName", standing.message())));
    }
    Review review = Review.of(situation);
    review
        .errors()
        .forEach(
            error -> (situation.desired().errors().contains(error) ? refusals : broken).add(error));
    refusals.addAll(review.violations());
    warnings.addAll(review.warnings());
    return Verdict.of(refusals.stream(), warnings.stream());
  }

  private Situation situation(KafkaTopic topic, @Nullable KafkaTopic old, Reserved reserved) {
    KafkaTopicStatus status = old == null ? KafkaTopicStatus.EMPTY : old.getStatus();
    Memory memory = status.memory();
    Set<String> removed = new HashSet<>(old == null ? Set.of() : labels(old).keySet());
    removed.removeIf(label -> !requireNonNullElse(labels(topic).get(label), "").isEmpty());
    List<String> reported = requireNonNullElse(status.warnings(), List.of());
    Policy policy =
        caches.policy(topic, new Past(memory.topic() != null, false, reported, removed));

    ObservedTopic live = old == null ? null : LastKnown.topic(old, reserved).orElse(null);
    // A topic that is to be adopted has values of its own, of which defaults say nothing.
    boolean unseen = live == null && caches.hasTopic(topic.connectionName(), topic.topicName());
    return new Situation(
        topic.desired(),
        live,
        null,
        unseen ? Cluster.UNKNOWN : caches.cluster(topic.connectionName()),
        reserved,
        unseen ? withoutDefaults(policy) : policy,
        memory,
        null,
        List.of(),
        Instant.EPOCH);
  }

  private static Policy withoutDefaults(Policy policy) {
    return new Policy() {
      @Override
      public Judgement judge(Subject topic, boolean adopting) {
        return policy.judge(topic, adopting);
      }
    };
  }

  private static Map<String, String> labels(KafkaTopic topic) {
    return topic.getMetadata().getLabels();
  }
}

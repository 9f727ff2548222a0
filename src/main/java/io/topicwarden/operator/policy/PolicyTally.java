package io.topicwarden.operator.policy;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.api.Condition;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.api.TopicPolicy;
import io.topicwarden.api.TopicPolicyStatus;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.policy.Citation;
import io.topicwarden.core.policy.PolicySet;
import io.topicwarden.core.topic.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the topics under one policy stand, counted from their statuses. */
final class PolicyTally {
  private static final int MOST_LISTED = 10;
  private static final Set<Reason> REFUSALS = Set.of(Reason.POLICY_VIOLATION, Reason.INVALID_SPEC);

  private record Use(long topics, long partitions) {
    Use plus(Use other) {
      return new Use(topics + other.topics, partitions + other.partitions);
    }
  }

  private final TopicPolicy policy;
  private final TreeSet<String> violators = new TreeSet<>();
  private final Map<String, Use> useByNamespace = new TreeMap<>();
  private long matching;
  private long warned;

  PolicyTally(TopicPolicy policy) {
    this.policy = policy;
  }

  void count(KafkaTopic topic) {
    KafkaTopicStatus status = topic.getStatus();
    matching++;
    // Other reasons' messages quote Kafka and its clients, who may say anything.
    String message =
        status
            .ready()
            .filter(ready -> Reason.named(ready.reason()).filter(REFUSALS::contains).isPresent())
            .map(Condition::message)
            .orElse("");
    if (Citation.REFUSED.isIn(message, policy.name()) || warns(status, Citation.TOLERATED)) {
      violators.add(topic.toString());
    }
    if (warns(status, Citation.ADVISED)) {
      warned++;
    }
    if (status.owned() != null && status.owned().topicId() != null) {
      Use use = new Use(1, requireNonNullElse(status.partitions(), 0));
      useByNamespace.merge(topic.namespace(), use, Use::plus);
    }
  }

  TopicPolicy policy() {
    return policy;
  }

  TopicPolicyStatus status(PolicySet set, PolicySet.Report report, Instant now) {
    boolean sound = report.errors().isEmpty();
    String message =
        sound
            ? "the policy is in force"
            : Problem.join(report.errors())
                + ". The rest is in force, and what these might forbid stays shut until they are"
                + " fixed";
    Stream<String> overQuota =
        useByNamespace.entrySet().stream()
            .filter(
                e -> set.isOverQuota(policy.name(), e.getValue().topics, e.getValue().partitions))
            .map(Map.Entry::getKey);
    return new TopicPolicyStatus(
        policy.generation(),
        Condition.of(
            sound,
            sound ? Reason.Phase.SETTLED : Reason.Phase.STALLED,
            sound ? "InForce" : Reason.INVALID_SPEC.toString(),
            message,
            policy.getStatus().conditions(),
            now),
        matching,
        (long) violators.size(),
        warned,
        firstFew(violators.stream()),
        firstFew(overQuota),
        firstFew(report.warnings().stream().map(Problem::toString)));
  }

  private boolean warns(KafkaTopicStatus status, Citation citation) {
    List<String> warnings = status.warnings();
    return warnings != null && warnings.stream().anyMatch(w -> citation.isIn(w, policy.name()));
  }

  private static @Nullable List<String> firstFew(Stream<String> items) {
    return KafkaTopicStatus.orAbsent(items.limit(MOST_LISTED).toList());
  }
}

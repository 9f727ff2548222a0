package io.topicwarden.operator.policy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.topicwarden.api.TopicPolicy;
import io.topicwarden.api.TopicPolicyStatus;
import io.topicwarden.core.policy.PolicySet;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.operator.kube.Outdated;
import io.topicwarden.operator.topic.Fleet;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes each policy's status, where it differs: at once after an edit, and otherwise seldom. */
final class PolicyStatuses {
  private static final Logger LOG = LoggerFactory.getLogger(PolicyStatuses.class);
  private static final Duration AFTER_AN_EDIT = Duration.ofMillis(200);
  private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(5);

  private final PolicyCache policies;
  private final Fleet fleet;
  private final KubeApiCalls api;
  private final Clock clock;
  private final Debounced counting;
  private volatile boolean leading;
  private volatile boolean anyPolicy;

  PolicyStatuses(
      PolicyCache policies,
      Fleet fleet,
      KubeApiCalls api,
      Clock clock,
      ScheduledExecutorService thread) {
    this.policies = policies;
    this.fleet = fleet;
    this.api = api;
    this.clock = clock;
    counting = new Debounced(thread, this::write);
  }

  void start() {
    leading = true;
    policyChanged();
  }

  void policyChanged() {
    anyPolicy = !policies.set().isEmpty();
    if (leading && anyPolicy) {
      counting.runWithin(AFTER_AN_EDIT);
    }
  }

  void topicsChanged() {
    if (leading && anyPolicy) {
      counting.runWithin(BETWEEN_COUNTS);
    }
  }

  private void write() {
    PolicyCache.Snapshot all = policies.snapshot();
    Map<String, PolicyTally> counts =
        all.resources().stream().collect(toMap(TopicPolicy::name, PolicyTally::new));
    try {
      fleet
          .all()
          .forEach(
              topic ->
                  all.set()
                      .selecting(policies.placement(topic))
                      .forEach(name -> requireNonNull(counts.get(name)).count(topic)));
      for (PolicySet.Report report : all.set().reports()) {
        PolicyTally tally = requireNonNull(counts.get(report.policy()));
        TopicPolicyStatus status = tally.status(all.set(), report, clock.instant());
        if (!status.equals(tally.policy().getStatus())) {
          api.mergeStatus(tally.policy(), status.asPatch());
          // The next count may meet a cache that has yet to see this write.
          topicsChanged();
        }
      }
    } catch (Outdated e) {
      counting.runWithin(AFTER_AN_EDIT);
    } catch (RuntimeException e) {
      LOG.warn("The status of a TopicPolicy is not written: {}", e.getMessage());
      topicsChanged();
    }
  }
}

package io.topicwarden.operator.policy;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.policy.Past;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.policy.PolicySet;
import io.topicwarden.core.policy.Usage;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.operator.kube.Namespaces;
import io.topicwarden.operator.topic.Fleet;
import io.topicwarden.operator.topic.Policies;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** The cluster's TopicPolicies at work. A standby can judge by them too. */
public final class ClusterPolicies implements Policies, AutoCloseable {
  private final ScheduledExecutorService thread =
      new ScheduledThreadPoolExecutor(
          1, work -> new Thread(work, "policies"), new ThreadPoolExecutor.DiscardPolicy());
  private final PolicyCache cache;
  private final Quotas quotas;
  private final PolicyStatuses statuses;

  public ClusterPolicies(
      KubernetesClient client,
      Namespaces namespaces,
      Connections connections,
      Fleet fleet,
      KubeApiCalls api) {
    cache = new PolicyCache(client, namespaces);
    quotas = new Quotas(cache, fleet, connections, thread);
    statuses = new PolicyStatuses(cache, fleet, api, Clock.systemUTC(), thread);
    cache.onChange(
        affected -> {
          statuses.policyChanged();
          fleet.wake(affected);
        });
    namespaces.onChange(name -> statuses.topicsChanged());
    fleet.onChange(
        id -> {
          quotas.changed(id);
          statuses.topicsChanged();
        });
  }

  public CompletableFuture<?> start() {
    return cache.start();
  }

  /** For the leader alone. */
  public void startReporting() {
    statuses.start();
  }

  @Override
  public Policy of(KafkaTopic topic) {
    return select(topic, Usage.UNKNOWN, past(topic));
  }

  @Override
  public Policy toWorkUnder(KafkaTopic topic) {
    return select(topic, quotas.granting(topic), past(topic));
  }

  @Override
  public void reported(KafkaTopic topic) {
    quotas.reported(topic);
  }

  /** For a manifest that may never be stored: it takes no room. */
  public Policy toAdmit(KafkaTopic topic, Past past) {
    return select(topic, quotas.asking(topic), past);
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  private Policy select(KafkaTopic topic, Usage usage, Past past) {
    PolicySet set = cache.set();
    return set.isEmpty() ? Policy.NONE : set.select(cache.placement(topic), usage, past);
  }

  private static Past past(KafkaTopic topic) {
    KafkaTopicStatus status = topic.getStatus();
    return new Past(
        status.owned() != null && status.owned().topicId() != null,
        topic.reason().equals(Optional.of(Reason.IN_SYNC)),
        requireNonNullElse(status.warnings(), List.of()),
        Set.of());
  }
}

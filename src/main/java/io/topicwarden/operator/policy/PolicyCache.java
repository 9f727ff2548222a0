package io.topicwarden.operator.policy;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.TopicPolicy;
import io.topicwarden.core.policy.Placement;
import io.topicwarden.core.policy.PolicySet;
import io.topicwarden.operator.kube.Namespaces;
import io.topicwarden.operator.kube.Watches;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Every TopicPolicy, from a cache, read anew only when a spec changes. */
final class PolicyCache {
  /** The policies at one moment, and what they say. */
  record Snapshot(List<TopicPolicy> resources, PolicySet set) {}

  private final SharedIndexInformer<TopicPolicy> informer;
  private final Namespaces namespaces;
  private Set<String> versions = Set.of();
  private PolicySet set = PolicySet.EMPTY;

  PolicyCache(KubernetesClient client, Namespaces namespaces) {
    this.namespaces = namespaces;
    informer = client.resources(TopicPolicy.class).runnableInformer(0);
  }

  CompletableFuture<?> start() {
    return informer.start().toCompletableFuture();
  }

  /** The listener is told which topics a policy selected before its change, or selects now. */
  void onChange(Consumer<Predicate<KafkaTopic>> listener) {
    Map<String, TopicPolicy> handled = new HashMap<>();
    Watches.onChange(
        informer,
        PolicyCache::version,
        policy -> {
          TopicPolicy before = requireNonNullElse(handled.put(policy.name(), policy), policy);
          if (informer.getStore().getByKey(policy.name()) == null) {
            handled.remove(policy.name());
          }
          PolicySet both = PolicySet.read(List.of(before, policy));
          listener.accept(topic -> !both.selecting(placement(topic)).isEmpty());
        });
  }

  PolicySet set() {
    return snapshot().set();
  }

  /** From the store and not from its events, which a topic applied with its policy may outrun. */
  synchronized Snapshot snapshot() {
    List<TopicPolicy> policies = informer.getStore().list();
    Set<String> now = policies.stream().map(PolicyCache::version).collect(toSet());
    if (!now.equals(versions)) {
      set = PolicySet.read(policies);
      versions = now;
    }
    return new Snapshot(policies, set);
  }

  Placement placement(KafkaTopic topic) {
    return new Placement(
        topic.namespace(),
        namespaces.labels(topic.namespace()),
        topic.getMetadata().getLabels(),
        topic.connectionName());
  }

  private static String version(TopicPolicy policy) {
    return policy.getMetadata().getUid() + "/" + policy.generation();
  }
}

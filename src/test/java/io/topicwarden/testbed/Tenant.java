package io.topicwarden.testbed;

import static io.topicwarden.testbed.Install.eventually;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.TopicPolicy;
import io.topicwarden.api.TopicPolicyStatus;
import java.util.List;

/** A namespace of a test's own, with a TopicPolicy of the same name that selects only it. */
public final class Tenant implements AutoCloseable {
  private final Install install;
  private final String name;

  public Tenant(Install install, String name) {
    this.install = install;
    this.name = name;
    install.kube().createNamespace(name);
  }

  /** A resource whose topic has the same name, which starts with the namespace's. */
  public TopicResource topic(String suffix) {
    return install.topic(name, name + "." + suffix);
  }

  /** Creates or replaces the policy, and waits until the operator has read it. */
  public TopicPolicyStatus policy(String spec) {
    String selector = "namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}, ";
    install.apply(TopicPolicy.class, null, name, selector.formatted(name) + spec);
    eventually()
        .until(() -> Long.valueOf(policy().generation()).equals(status().observedGeneration()));
    return status();
  }

  public TopicPolicy policy() {
    return install.client().resources(TopicPolicy.class).withName(name).get();
  }

  public TopicPolicyStatus status() {
    return policy().getStatus();
  }

  public List<KafkaTopic> topics() {
    return install.client().resources(KafkaTopic.class).inNamespace(name).list().getItems();
  }

  public void removePolicy() {
    install.client().resources(TopicPolicy.class).withName(name).delete();
  }

  @Override
  public void close() {
    install.client().resources(KafkaTopic.class).inNamespace(name).delete();
    removePolicy();
  }
}

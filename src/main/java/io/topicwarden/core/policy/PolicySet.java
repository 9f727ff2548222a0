package io.topicwarden.core.policy;

import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.TopicState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Every TopicPolicy, read once. The way in: {@code PolicySet.read(policies).select(placement)}. */
public final class PolicySet {
  public static final PolicySet EMPTY = read(List.of());

  /** What is wrong with one policy. With any error it is broken. */
  public record Report(String policy, List<Problem> errors, List<Problem> warnings) {}

  /** In the order in which they settle defaults. */
  private final List<Terms> all;

  private PolicySet(List<Terms> all) {
    this.all = all;
  }

  public static PolicySet read(Collection<? extends WrittenPolicy> policies) {
    return new PolicySet(
        policies.stream()
            .map(Terms::new)
            .sorted(
                Comparator.<Terms>comparingLong(terms -> terms.priority)
                    .reversed()
                    .thenComparing(terms -> terms.name))
            .toList());
  }

  public List<Report> reports() {
    return all.stream().map(PolicySet::report).toList();
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  /** For a manifest with no status, and with quotas left out. */
  public Policy select(Placement topic) {
    return select(topic, Usage.UNKNOWN, Past.NONE);
  }

  /**
   * The policies that select a topic, combined. One that may or may not, as its namespace's labels
   * are not known, only warns, and gives no defaults or hazard modes.
   */
  public Policy select(Placement topic, Usage usage, Past past) {
    List<Terms> sure = new ArrayList<>();
    List<Terms> unsure = new ArrayList<>();
    List<Quota> quotas = new ArrayList<>();
    for (Terms terms : all) {
      Scope.Match match = terms.scope.ofNamespace(topic);
      if (match == Scope.Match.YES && terms.quota != null) {
        quotas.add(terms.quota);
      }
      if (match != Scope.Match.NO && terms.scope.covers(topic.labels(), topic.connection())) {
        (match == Scope.Match.YES ? sure : unsure).add(terms);
      }
    }
    return sure.isEmpty() && unsure.isEmpty()
        ? Policy.NONE
        : new Combined(sure, unsure, topic, past, partitions -> usage.request(quotas, partitions));
  }

  /** The names of the policies that surely select a topic. */
  public List<String> selecting(Placement topic) {
    return all.stream()
        .filter(terms -> terms.scope.ofNamespace(topic) == Scope.Match.YES)
        .filter(terms -> terms.scope.covers(topic.labels(), topic.connection()))
        .map(terms -> terms.name)
        .toList();
  }

  /** Whether one namespace's topics under a policy are more than its quota. */
  public boolean isOverQuota(String policy, long topics, long partitions) {
    return all.stream()
        .filter(terms -> terms.name.equals(policy))
        .anyMatch(
            t -> t.quota != null && (topics > t.quota.topics || partitions > t.quota.partitions));
  }

  private static Report report(Terms terms) {
    List<Problem> warnings = new ArrayList<>(terms.warnings);
    Policy.Defaults defaults = terms.defaults;
    TopicState state =
        new TopicState(
            defaults.partitions(), defaults.replicationFactor(), new Settings(defaults.config()));
    for (Limit limit : terms.limits) {
      limit
          .contradiction(state)
          .ifPresent(text -> warnings.add(new Problem("spec.defaults", text)));
    }
    return new Report(terms.name, List.copyOf(terms.errors), List.copyOf(warnings));
  }
}

package io.topicwarden.cli.live;

import io.topicwarden.cli.print.Terminal;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.Question;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Reserved;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.KafkaCluster;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.Survey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A cluster that has answered, and its topics as of one read. */
public final class LiveCluster implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final KafkaCluster kafka;
  private final Cluster cluster;
  private final Terminal terminal;
  private final Instant now = Instant.now();
  private final SortedMap<String, ObservedTopic> topics = new TreeMap<>();
  private final SortedMap<String, KafkaFailure> unreadable = new TreeMap<>();
  private Set<String> names = Set.of();

  private LiveCluster(KafkaCluster kafka, Cluster cluster, Terminal terminal) {
    this.kafka = kafka;
    this.cluster = cluster;
    this.terminal = terminal;
  }

  public static LiveCluster open(Map<String, String> properties, Terminal terminal)
      throws KafkaFailure {
    terminal.progress(() -> "connecting to Kafka");
    KafkaCluster kafka = KafkaCluster.open(properties);
    try {
      return new LiveCluster(kafka, kafka.probe(), terminal);
    } catch (KafkaFailure e) {
      kafka.close();
      throw e;
    }
  }

  /** Reads the wanted topics among those that Kafka lists. */
  public void read(Predicate<String> wanted) throws KafkaFailure {
    List<String> stale = new ArrayList<>();
    // Nearly all topics inherit the same values, so one copy will do.
    Map<Settings, Settings> inherited = new HashMap<>();
    Survey.Visitor visitor =
        new Survey.Visitor() {
          @Override
          public void found(ObservedTopic topic) {
            Settings shared = inherited.computeIfAbsent(topic.inherited(), same -> same);
            topics.put(topic.name(), topic.withConfig(topic.overrides(), shared));
            terminal.progress(() -> "read " + Text.count(topics.size(), "topic"));
          }

          @Override
          public void unreadable(String name, KafkaFailure failure) throws KafkaFailure {
            if (failure.kind() == KafkaFailure.Kind.STALE) {
              stale.add(name);
            } else {
              refused(name, failure);
            }
          }
        };
    names = kafka.survey().visitWithMoves(wanted, visitor);
    for (String name : stale) {
      readAlone(name);
    }
  }

  /** Kafka leaves out of its list what an ACL hides, so a topic that is not listed may exist. */
  void read(Set<String> wanted) throws KafkaFailure {
    read(wanted::contains);
    confirmAbsent(wanted);
  }

  void confirmAbsent(Set<String> wanted) throws KafkaFailure {
    List<String> unlisted = wanted.stream().filter(name -> !names.contains(name)).toList();
    for (var doubt : kafka.survey().notSurelyAbsent(unlisted).entrySet()) {
      if (doubt.getValue().isRefusal()) {
        refused(doubt.getKey(), doubt.getValue());
      } else {
        readAlone(doubt.getKey());
      }
    }
  }

  private void readAlone(String name) throws KafkaFailure {
    try {
      kafka
          .reader()
          .readUntil(name, null, PATIENCE, any -> true)
          .ifPresent(t -> topics.put(name, t));
    } catch (KafkaFailure e) {
      refused(name, e);
    }
  }

  private void refused(String name, KafkaFailure failure) throws KafkaFailure {
    if (failure.kind() == KafkaFailure.Kind.UNAVAILABLE) {
      throw failure;
    }
    unreadable.put(name, failure);
  }

  public SortedMap<String, ObservedTopic> topics() {
    return topics;
  }

  public SortedMap<String, KafkaFailure> unreadable() {
    return unreadable;
  }

  /** Every topic that Kafka lists, wanted or not. */
  public Set<String> names() {
    return names;
  }

  Cluster cluster() {
    return cluster;
  }

  KafkaCluster kafka() {
    return kafka;
  }

  /** No status is at hand, so a live topic counts as owned unless {@code adopting}. */
  public Situation situation(
      DesiredTopic desired, Reserved reserved, Policy policy, boolean adopting) {
    ObservedTopic live = topics.get(desired.name());
    return new Situation(
        desired,
        live,
        live == null ? kafka.survey().collidesWith(desired.name()) : null,
        cluster,
        reserved,
        policy,
        live == null || adopting ? Memory.NONE : Memory.presumed(live, desired, policy),
        null,
        List.of(),
        now);
  }

  /** What is known without asking about any one topic. */
  Evidence evidence() {
    return Evidence.NONE.with(new Question.Fallbacks(), cluster);
  }

  /** The changes and the review, with no look at the records. Its holds mean nothing. */
  public Plan outline(Situation situation) {
    Evidence evidence = evidence();
    Plan plan = Planner.plan(situation, evidence);
    while (!plan.questions().isEmpty()) {
      for (Question<?> question : plan.questions()) {
        evidence = evidence.without(question, "not asked");
      }
      plan = Planner.plan(situation, evidence);
    }
    return plan;
  }

  @Override
  public void close() {
    terminal.endProgress();
    kafka.close();
  }
}

package io.topicwarden.core.plan;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.hazards.Answers.Group;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.Question;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;

/** A topic in memory, with records that it cleans up as eagerly as Kafka ever could. */
final class ModelTopic {
  static final long RECORD_BYTES = 100;

  /** A null key is no key. */
  record Stored(long offset, String key, boolean tombstone, Instant timestamp) {}

  Cluster cluster;
  String id;
  int partitions;
  int factor;
  final Map<String, String> overrides = new TreeMap<>();

  /** All in partition 0. */
  final List<Stored> records = new ArrayList<>();

  final List<Group> groups = new ArrayList<>();

  /** Questions that get no answer, by the name of their type. */
  final Set<String> denied = new HashSet<>();

  final Set<String> asked = new TreeSet<>();
  private long end;
  private int created;

  ModelTopic(Cluster cluster) {
    this.cluster = cluster;
  }

  ObservedTopic observe() {
    if (id == null) {
      return null;
    }
    Cluster visible = cluster.topicDefaults().isEmpty() ? Given.cluster(1, Map.of()) : cluster;
    return Given.live(visible, id, partitions, factor, overrides);
  }

  void write(String key, boolean tombstone, Instant timestamp) {
    records.add(new Stored(end++, key, tombstone, timestamp));
  }

  void apply(Change change) {
    if (change instanceof Change.Create create) {
      id = "created-" + ++created;
      partitions = requireNonNullElse(create.partitions(), 1);
      factor = requireNonNullElse(create.replicationFactor(), 1);
      overrides.clear();
      overrides.putAll(create.config());
    } else if (change instanceof Change.Configure configure) {
      overrides.compute(configure.key(), (key, old) -> configure.to());
    } else if (change instanceof Change.AddPartitions add) {
      partitions = add.to();
    } else if (change instanceof Change.Replicate replicate) {
      factor = replicate.to();
    } else {
      id = null;
      records.clear();
    }
  }

  /** What the cleaner could remove now, on a broker with the given defaults. */
  Set<Stored> doomed(Broker broker, Instant now) {
    Map<String, String> config = new HashMap<>(broker.topicDefaults().values());
    config.putAll(overrides);
    String policy = config.get("cleanup.policy");
    long time = Long.parseLong(config.get("retention.ms"));
    long size = Long.parseLong(config.get("retention.bytes"));
    Set<Stored> doomed = new HashSet<>();
    Set<String> laterKeys = new HashSet<>();
    long bytes = 0;
    for (int i = records.size() - 1; i >= 0; i--) {
      Stored record = records.get(i);
      bytes += RECORD_BYTES;
      boolean expired = time >= 0 && record.timestamp.isBefore(now.minusMillis(time));
      boolean compactable = !laterKeys.add(record.key) || record.key == null || record.tombstone;
      if ((policy.contains("delete") && (expired || (size >= 0 && bytes > size)))
          || (policy.contains("compact") && compactable)) {
        doomed.add(record);
      }
    }
    return doomed;
  }

  /** Plans, answering each question as the brokers would. */
  Plan plan(Situation situation, BiFunction<Situation, Evidence, Plan> planner) {
    Evidence evidence = Evidence.NONE;
    while (true) {
      Plan plan = planner.apply(situation, evidence);
      if (plan.questions().isEmpty()) {
        return plan;
      }
      assertThat(plan.changes()).isEmpty();
      evidence = answer(plan.questions().iterator().next(), evidence, situation.now());
    }
  }

  private Evidence answer(Question<?> question, Evidence evidence, Instant now) {
    String name = question.getClass().getSimpleName();
    asked.add(name);
    if (denied.contains(name)) {
      return evidence.without(question, name + " is denied");
    } else if (question instanceof Question.Offsets offsets) {
      long start = records.isEmpty() ? end : records.get(0).offset;
      return evidence.with(offsets, new Answers.Extent(Map.of(0, start), Map.of(0, end)));
    } else if (question instanceof Question.Bytes bytes) {
      return evidence.with(bytes, new Answers.Footprint(Map.of(0, records.size() * RECORD_BYTES)));
    } else if (question instanceof Question.Groups readers) {
      return evidence.with(readers, new Answers.Readers(groups));
    } else if (question instanceof Question.Fallbacks fallbacks) {
      return evidence.with(fallbacks, cluster);
    } else if (question instanceof Question.Keys keys) {
      return evidence.with(keys, keys());
    } else if (question instanceof Question.AnyKey anyKey) {
      return evidence.with(anyKey, keys());
    }
    Question.Ages ages = (Question.Ages) question;
    List<Stored> old =
        records.stream()
            .filter(r -> r.timestamp.isBefore(now.minusMillis(ages.limitMillis())))
            .toList();
    long oldest =
        old.stream().mapToLong(r -> Duration.between(r.timestamp, now).toMillis()).max().orElse(0);
    Map<Integer, Long> before =
        old.isEmpty() ? Map.of() : Map.of(0, old.get(old.size() - 1).offset + 1);
    return evidence.with(ages, new Answers.AgeScan(old.size(), true, oldest, before));
  }

  private Answers.KeyScan keys() {
    List<Stored> unkeyed = records.stream().filter(r -> r.key == null).toList();
    long distinct = records.stream().map(Stored::key).filter(Objects::nonNull).distinct().count();
    return new Answers.KeyScan(
        records.size(),
        unkeyed.size(),
        unkeyed.isEmpty() ? null : new Answers.Position(0, unkeyed.get(0).offset),
        records.size() - unkeyed.size() - distinct,
        records.stream().filter(Stored::tombstone).count(),
        denied.contains("Budget") ? "the budget is spent" : null,
        denied.contains("KeyMemory") ? "too many keys" : null);
  }
}

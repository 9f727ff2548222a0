package io.topicwarden.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.topicwarden.core.hazards.Approval;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A topic as it is. It holds no times or counters that move, so that it is rarely written. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record KafkaTopicStatus(
    @JsonPropertyDescription("The generation that this status speaks of; -1 until it is seen.")
        @Nullable Long observedGeneration,
    @JsonPropertyDescription("Ready; and Reconciling or Stalled while one applies.")
        @Nullable List<Condition> conditions,
    @JsonPropertyDescription("The topic's name in Kafka.") @Nullable String topicName,
    @JsonPropertyDescription("The topic's id in Kafka.") @Nullable String topicId,
    @JsonPropertyDescription("The id of the cluster that has the topic.")
        @Nullable String clusterId,
    @JsonPropertyDescription("The partitions that Kafka has.") @Min(0) @Max(Integer.MAX_VALUE)
        @Nullable Integer partitions,
    @JsonPropertyDescription("The replicas that Kafka has, in the partition with fewest.")
        @Min(0)
        @Max(Integer.MAX_VALUE)
        @Nullable Integer replicationFactor,
    @JsonPropertyDescription("Changes that wait for an approval.") @Nullable List<Held> held,
    @JsonPropertyDescription("The operator's memory of the topic that this resource owns.")
        @Nullable Owned owned,
    @JsonPropertyDescription("The resource that had the topic when this one met a Conflict.")
        @Nullable String claimedBy,
    @JsonPropertyDescription("Changes that are planned and not yet made.")
        @Nullable List<String> pending,
    @JsonPropertyDescription("What is legal, but worth a look.") @Nullable List<String> warnings) {

  public static final KafkaTopicStatus EMPTY =
      new KafkaTopicStatus(null, null, null, null, null, null, null, null, null, null, null, null);

  /** One held change. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Held(
      @JsonPropertyDescription("The kind of harm.") @Nullable String hazard,
      @JsonPropertyDescription("What the change would do to the records.") @Nullable String message,
      @JsonPropertyDescription("The text to add to spec.approvals; absent if a policy denies it.")
          @Nullable String approval) {}

  /** The stored form of {@link Memory}. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Owned(
      @JsonPropertyDescription("The id of the owned topic's cluster.") @Nullable String clusterId,
      @JsonPropertyDescription("The id of the owned topic.") @Nullable String topicId,
      @JsonPropertyDescription("Its partitions, should it have to be created again.")
          @Min(0)
          @Max(Integer.MAX_VALUE)
          @Nullable Integer partitions,
      @JsonPropertyDescription("Its replication factor, should it have to be created again.")
          @Min(0)
          @Max(Integer.MAX_VALUE)
          @Nullable Integer replicationFactor,
      @JsonPropertyDescription("Whether it is compacted.") @Nullable Boolean compacts,
      @JsonPropertyDescription("The policy defaults that it was given.")
          @Nullable Map<String, String> defaults,
      @JsonPropertyDescription("The id of an earlier topic of this name that was lost.")
          @Nullable String lostTopicId,
      @JsonPropertyDescription("Approvals that cannot be used again.")
          @Nullable List<String> spentApprovals,
      @JsonPropertyDescription("A create was begun under a policy that forbids adoption.")
          @Nullable Boolean creating) {

    public static @Nullable Owned of(Memory memory) {
      List<String> spent = orAbsent(memory.spent().stream().map(Approval::toString).toList());
      Boolean creating = memory.creating() ? true : null;
      Memory.Owned topic = memory.topic();
      if (topic == null) {
        return memory.equals(Memory.NONE)
            ? null
            : new Owned(null, null, null, null, null, null, null, spent, creating);
      }
      return new Owned(
          topic.clusterId(),
          topic.id(),
          topic.partitions(),
          topic.replicationFactor(),
          topic.compacts(),
          topic.defaults().isEmpty() ? null : topic.defaults(),
          topic.lostId(),
          spent,
          creating);
    }

    Memory memory() {
      return new Memory(
          topicId == null
              ? null
              : new Memory.Owned(
                  requireNonNullElse(clusterId, ""),
                  topicId,
                  requireNonNullElse(partitions, 1),
                  requireNonNullElse(replicationFactor, 1),
                  Boolean.TRUE.equals(compacts),
                  requireNonNullElse(defaults, Map.of()),
                  lostTopicId),
          Approval.parseAll(requireNonNullElse(spentApprovals, List.of())),
          Boolean.TRUE.equals(creating));
    }
  }

  /** Only the five fields that say what Kafka has. */
  public static KafkaTopicStatus showing(String clusterId, ObservedTopic live) {
    return new KafkaTopicStatus(
        null,
        null,
        live.name(),
        live.id(),
        clusterId,
        live.partitions(),
        live.replicationFactor(),
        null,
        null,
        null,
        null,
        null);
  }

  public Memory memory() {
    return owned == null ? Memory.NONE : owned.memory();
  }

  public Optional<Condition> ready() {
    return Condition.find(conditions, Condition.READY);
  }

  public List<Approval> offered() {
    return held == null
        ? List.of()
        : Approval.parseAll(held.stream().map(Held::approval).filter(Objects::nonNull).toList());
  }

  /** An empty list is left out of a status. */
  public static <T> @Nullable List<T> orAbsent(List<T> items) {
    return items.isEmpty() ? null : items;
  }
}

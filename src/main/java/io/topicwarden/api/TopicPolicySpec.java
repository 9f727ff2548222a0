package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.crd.generator.annotation.PreserveUnknownFields;
import io.fabric8.crd.generator.annotation.SchemaFrom;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.topicwarden.core.policy.WrittenPolicy;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.SettingsReader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A policy's selectors and rules. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record TopicPolicySpec(
    @JsonPropertyDescription("The namespaces that it applies in, by label; all if absent.")
        @Nullable Selector namespaceSelector,
    @JsonPropertyDescription("The KafkaTopics that it applies to, by label; all if absent.")
        @Nullable Selector topicSelector,
    @JsonPropertyDescription("The KafkaConnections that it applies to, by name; all if absent.")
        @Size(max = 100)
        @Nullable List<String> connections,
    @JsonPropertyDescription(
            "Where policies give a default for the same setting, the highest priority wins, and"
                + " then the first name. 0 if absent.")
        @Min(-1_000_000)
        @Max(1_000_000)
        @Nullable Long priority,
    @JsonPropertyDescription("Enforce (the default) refuses what breaks a rule; Warn reports it.")
        @Pattern(TopicPolicySpec.ENFORCEMENT)
        @Nullable String enforcement,
    @JsonPropertyDescription("What a new topic gets where its spec is silent. It is remembered.")
        @Nullable TopicDefaults defaults,
    @JsonPropertyDescription("Bounds on effective values, whether declared or inherited.")
        @Size(max = 200)
        @Nullable List<Limit> limits,
    @JsonPropertyDescription("What topics may be called in Kafka.") @Nullable NameRule names,
    @JsonPropertyDescription("Labels that each KafkaTopic must have, with a value.") @Size(max = 50)
        @Nullable List<String> requiredLabels,
    @JsonPropertyDescription("The most that each namespace may have of the selected topics.")
        @Nullable Quota quota,
    @JsonPropertyDescription("Whether a resource may adopt a topic that exists; true if absent.")
        @Nullable Boolean allowAdoption,
    @JsonPropertyDescription(
            "Whether a resource may take a topic over from one in another namespace. One policy"
                + " must say true, and none false.")
        @Nullable Boolean allowTakeover,
    @JsonPropertyDescription("Whether deletionPolicy may be Delete; true if absent.")
        @Nullable Boolean allowDelete,
    @JsonPropertyDescription(
            "Hold, Allow or Deny for each hazard, such as RetentionCut. The strictest of the"
                + " policies that name a hazard wins; Hold if none does.")
        @Size(max = 20)
        @Nullable Map<String, String> hazards)
    implements WrittenPolicy.Spec {
  static final String ENFORCEMENT = "^(Enforce|Warn)$";
  static final TopicPolicySpec EMPTY =
      new TopicPolicySpec(
          null, null, null, null, null, null, null, null, null, null, null, null, null, null);

  /** The fields of a KafkaTopic that can have a default. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record TopicDefaults(
      @JsonPropertyDescription("The number of partitions.")
          @Min(1)
          @Max(DesiredTopic.MOST_PARTITIONS)
          @Nullable Long partitions,
      @JsonPropertyDescription("The replicas of each partition.")
          @Min(1)
          @Max(DesiredTopic.MOST_REPLICAS)
          @Nullable Long replicationFactor,
      @JsonPropertyDescription("min.insync.replicas.") @Min(1) @Max(DesiredTopic.MOST_REPLICAS)
          @Nullable Long minInSyncReplicas,
      @JsonPropertyDescription("cleanup.policy: 'delete', 'compact' or 'compact,delete'.")
          @Size(max = 64)
          @Pattern(KafkaTopicSpec.CLEANUP_POLICY)
          @Nullable String cleanupPolicy,
      @JsonPropertyDescription("retention.ms and retention.bytes; not for compact-only topics.")
          @SchemaFrom(type = TimeAndSize.class)
          @PreserveUnknownFields
          @Nullable Object retention,
      @JsonPropertyDescription("segment.ms and segment.bytes.")
          @SchemaFrom(type = TimeAndSize.class)
          @PreserveUnknownFields
          @Nullable Object segment,
      @JsonPropertyDescription("Any topic-level key, under Kafka's name.")
          @Size(max = SettingsReader.MOST_KEYS)
          @Nullable Map<String, @Nullable Object> config,
      @JsonPropertyDescription(
              "Whether existing topics get these defaults too, through the hazards. Partitions and"
                  + " the replication factor are never rolled out.")
          @Nullable Boolean rollOut)
      implements WrittenPolicy.Defaults {}

  /** Bounds on one setting. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Limit(
      @JsonPropertyDescription(
              "A field of a KafkaTopic, such as partitions or retention.time, or a Kafka key.")
          @Required
          @Size(max = 249)
          @Nullable String setting,
      @JsonPropertyDescription("The lowest value, with units as in a KafkaTopic.")
          @Nullable Object min,
      @JsonPropertyDescription("The highest value. Unlimited is above any other.")
          @Nullable Object max,
      @JsonPropertyDescription("The only values that are allowed.")
          @Size(max = 100)
          @SchemaFrom(type = AnyValue[].class)
          @Nullable List<Object> allowed,
      @JsonPropertyDescription("Enforce or Warn, in place of the policy's.") @Pattern(ENFORCEMENT)
          @Nullable String enforcement,
      @JsonPropertyDescription("With Warn: speak only of a value that the spec declares.")
          @Nullable Boolean declaredOnly,
      @JsonPropertyDescription("Apply only to topics that delete, or only to those that compact.")
          @Pattern("^(delete|compact)$")
          @Nullable String onlyFor)
      implements WrittenPolicy.Bounds {}

  /** The schema of a list item that may be text, a number or a boolean. */
  record AnyValue() {}

  /** What topics may be called. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record NameRule(
      @JsonPropertyDescription(
              "RE2 regular expressions, one of which must match the whole name. ${namespace} stands"
                  + " for the resource's namespace.")
          @Required
          @Size(min = 1, max = 20)
          @Nullable List<String> patterns,
      @JsonPropertyDescription("The convention in words, which a refusal repeats.") @Size(max = 200)
          @Nullable String hint)
      implements WrittenPolicy.Names {}

  /** The most that one namespace may have. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Quota(
      @JsonPropertyDescription("Topics.") @Min(0) @Max(Integer.MAX_VALUE) @Nullable Long topics,
      @JsonPropertyDescription("Partitions in all, not counting replicas.")
          @Min(0)
          @Max(Integer.MAX_VALUE)
          @Nullable Long partitions)
      implements WrittenPolicy.Counts {}
}

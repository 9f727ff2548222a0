package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.crd.generator.annotation.PreserveUnknownFields;
import io.fabric8.crd.generator.annotation.SchemaFrom;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.SettingsReader;
import io.topicwarden.core.topic.TopicNames;
import io.topicwarden.core.topic.WrittenTopic;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A topic as it should be. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
@ValidationRule(
    value =
        "!has(self.minInSyncReplicas) || !has(self.replicationFactor)"
            + " || self.minInSyncReplicas <= self.replicationFactor",
    fieldPath = ".minInSyncReplicas",
    message = "it is above replicationFactor; lower it, or raise replicationFactor")
@ValidationRule(
    value =
        "!has(self.cleanupPolicy) || !self.cleanupPolicy.lowerAscii().contains('compact')"
            + " || (has(self.keyed) && self.keyed)",
    fieldPath = ".keyed",
    message =
        "compaction deletes records that have no key; set keyed: true if every record has one")
public record KafkaTopicSpec(
    @JsonPropertyDescription("The KafkaConnection to use; 'default' if absent. Cannot be changed.")
        @Size(min = 1, max = 253)
        @Nullable String connection,
    @JsonPropertyDescription("The name in Kafka; metadata.name if absent. Cannot be changed.")
        @Size(max = TopicNames.LONGEST)
        @Pattern(TopicNames.PATTERN)
        @Nullable String topicName,
    @JsonPropertyDescription(
            "The number of partitions, which can only grow. If absent, the policy's or broker's"
                + " default at creation, and then left alone.")
        @Min(1)
        @Max(DesiredTopic.MOST_PARTITIONS)
        @Nullable Long partitions,
    @JsonPropertyDescription(
            "The replicas of each partition; a change moves data. If absent, the policy's or"
                + " broker's default at creation, and then left alone.")
        @Min(1)
        @Max(DesiredTopic.MOST_REPLICAS)
        @Nullable Long replicationFactor,
    @JsonPropertyDescription(
            "min.insync.replicas: the replicas that must have an acks=all write. At most the"
                + " replication factor.")
        @Min(1)
        @Max(DesiredTopic.MOST_REPLICAS)
        @Nullable Long minInSyncReplicas,
    @JsonPropertyDescription("cleanup.policy: 'delete', 'compact' or 'compact,delete'.")
        @Size(max = 64)
        @Pattern(KafkaTopicSpec.CLEANUP_POLICY)
        @Nullable String cleanupPolicy,
    @JsonPropertyDescription(
            "Whether records carry keys that matter. Compaction requires true. With false,"
                + " partitions grow without a look at the keys.")
        @Nullable Boolean keyed,
    @JsonPropertyDescription(
            "How much to keep: retention.ms as time, and retention.bytes as size, per partition."
                + " Either, or the whole field, may be 'unlimited'.")
        @SchemaFrom(type = TimeAndSize.class)
        @PreserveUnknownFields
        @Nullable Object retention,
    @JsonPropertyDescription("When to start a new segment: segment.ms and segment.bytes.")
        @SchemaFrom(type = TimeAndSize.class)
        @PreserveUnknownFields
        @Nullable Object segment,
    @JsonPropertyDescription(
            "Any topic-level key, under Kafka's name. Durations and sizes may have units. An"
                + " override that the spec does not declare is removed.")
        @Size(max = SettingsReader.MOST_KEYS)
        @Nullable Map<String, @Nullable Object> config,
    @JsonPropertyDescription(
            "Keys that someone else owns, which are never set, removed or reported. '*' stands for"
                + " any text.")
        @Size(max = SettingsReader.MOST_KEYS)
        @Nullable List<String> ignoreConfig,
    @JsonPropertyDescription(
            "What removing this resource does to the topic: Retain (the default) or Delete.")
        @Pattern("^(Retain|Delete)$")
        @Nullable String deletionPolicy,
    @JsonPropertyDescription(
            "Manage (the default); Observe reports the plan and changes nothing; Paused does not"
                + " even look.")
        @Pattern("^(Manage|Observe|Paused)$")
        @Nullable String mode,
    @JsonPropertyDescription(
            "Leave for held changes, copied from status.held[].approval. Each covers one hazard"
                + " at one target, expires, and is spent once used.")
        @Size(max = 100)
        @Nullable List<String> approvals)
    implements WrittenTopic {

  static final String CLEANUP_POLICY = "^(?i)\\s*(compact|delete)([,\\s]+(compact|delete))*\\s*$";

  static final KafkaTopicSpec EMPTY =
      new KafkaTopicSpec(
          null, null, null, null, null, null, null, null, null, null, null, null, null, null);
}

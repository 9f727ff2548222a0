package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a policy and its topics stand. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record TopicPolicyStatus(
    @JsonPropertyDescription("The generation that this status speaks of; -1 until it is seen.")
        @Nullable Long observedGeneration,
    @JsonPropertyDescription("Ready; and Stalled while a part of the spec cannot be read.")
        @Nullable List<Condition> conditions,
    @JsonPropertyDescription("The KafkaTopics that it selects.") @Nullable Long matching,
    @JsonPropertyDescription("Those that break a rule that it enforces.") @Nullable Long violating,
    @JsonPropertyDescription("Those that break a rule that only warns.") @Nullable Long warned,
    @JsonPropertyDescription("The first few of the violating KafkaTopics, as namespace/name.")
        @Nullable List<String> violators,
    @JsonPropertyDescription("The first few namespaces that have more than the quota.")
        @Nullable List<String> overQuota,
    @JsonPropertyDescription("What is legal in the spec, but worth a look.")
        @Nullable List<String> warnings) {
  static final TopicPolicyStatus EMPTY =
      new TopicPolicyStatus(null, null, null, null, null, null, null, null);

  /** Every field, with a null for each that a merge patch is to remove. */
  public Map<String, @Nullable Object> asPatch() {
    Map<String, @Nullable Object> fields = new HashMap<>();
    fields.put("observedGeneration", observedGeneration);
    fields.put("conditions", conditions);
    fields.put("matching", matching);
    fields.put("violating", violating);
    fields.put("warned", warned);
    fields.put("violators", violators);
    fields.put("overQuota", overQuota);
    fields.put("warnings", warnings);
    return fields;
  }
}

package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the operator found at a connection. Each writer patches only its own fields. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public final class KafkaConnectionStatus {

  static final KafkaConnectionStatus EMPTY = new KafkaConnectionStatus();

  @JsonPropertyDescription("The generation that this status speaks of; -1 until it is seen.")
  public @Nullable Long observedGeneration;

  @JsonPropertyDescription("Ready; and Reconciling or Stalled while one applies.")
  public @Nullable List<Condition> conditions;

  @JsonPropertyDescription("The id of the cluster that this connection is bound to.")
  public @Nullable String clusterId;

  @JsonPropertyDescription("The brokers that were up when the cluster last answered.")
  public @Nullable List<BrokerStatus> brokers;

  @JsonPropertyDescription("The moves under way, and the settings to put back after them.")
  public @Nullable ReassignmentStatus reassignment;

  /** One broker. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record BrokerStatus(
      @JsonPropertyDescription("Its node id.") @Nullable Long id,
      @JsonPropertyDescription("Its rack, if it has one.") @Nullable String rack) {}
}

package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.core.topic.Globs;
import io.topicwarden.core.topic.Reserved;
import io.topicwarden.core.topic.SettingsReader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a cluster is, how to log in, and what is off limits. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public final class KafkaConnectionSpec {

  @JsonPropertyDescription("Brokers to start from, as host:port, separated by commas.")
  @Required
  @Size(min = 1, max = 4096)
  public String bootstrapServers = "";

  @JsonPropertyDescription("Switches TLS on. Empty: with the authorities that Java trusts.")
  public @Nullable Tls tls;

  @JsonPropertyDescription("How to log in.")
  public @Nullable Sasl sasl;

  @JsonPropertyDescription(
      "Further client settings from a list of harmless ones, such as request.timeout.ms.")
  @Size(max = 100)
  public @Nullable Map<String, Object> config;

  @JsonPropertyDescription(
      "The namespaces whose KafkaTopics may use this connection. Absent: only the operator's own."
          + " Empty: all.")
  public @Nullable Selector namespaceSelector;

  @JsonPropertyDescription(
      "The cluster id to expect. If absent, the first one seen. When another answers, all work"
          + " stops until this field names it.")
  @Size(max = 128)
  public @Nullable String clusterId;

  @JsonPropertyDescription(
      "Keys that the cluster's provider owns, on every topic. '*' stands for any text.")
  @Size(max = SettingsReader.MOST_KEYS)
  public @Nullable List<String> ignoreConfig;

  @JsonPropertyDescription(
      "Topics that no resource may manage, in place of __*, _schemas and _confluent*. Kafka's own"
          + " internal topics are always protected.")
  @Size(max = 1000)
  public @Nullable List<String> protectedTopics;

  @JsonPropertyDescription("The budget for reading one topic's records before a change.")
  public @Nullable Scan scan;

  @JsonPropertyDescription("The limits on copying, when a replication factor is raised.")
  public @Nullable ReassignmentSpec reassignment;

  /** The budget for one scan. A change is held when it runs out. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Scan(
      @JsonPropertyDescription("The most records to read; 20,000,000 if absent.") @Min(1) @Max(1e15)
          @Nullable Long maxRecords,
      @JsonPropertyDescription("The longest time to read for, in seconds; 300 if absent.")
          @Min(1)
          @Max(86_400)
          @Nullable Long maxSeconds,
      @JsonPropertyDescription(
              "The most distinct keys to compare, at 9 bytes of heap each; 7,000,000 if absent.")
          @Min(1)
          @Max(1e9)
          @Nullable Long maxKeys) {}

  public Reserved reserved() {
    return new Reserved(
        Globs.of(ignoreConfig),
        protectedTopics == null ? Reserved.DEFAULT.protectedTopics() : Globs.of(protectedTopics));
  }

  public ScanBudget scanBudget() {
    return scan == null
        ? ScanBudget.DEFAULT
        : ScanBudget.of(scan.maxRecords(), scan.maxSeconds(), scan.maxKeys());
  }
}

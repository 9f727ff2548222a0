package io.topicwarden.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.topic.DesiredTopic;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One Kafka topic. */
@Group(Api.GROUP)
@Version(Api.VERSION)
@Categories("topicwarden")
@JsonDeserialize
@JsonClassDescription("A Kafka topic, kept as its spec declares it.")
@AdditionalPrinterColumn(name = "Topic", jsonPath = ".status.topicName")
@AdditionalPrinterColumn(
    name = "Partitions",
    jsonPath = ".status.partitions",
    type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(
    name = "Factor",
    jsonPath = ".status.replicationFactor",
    type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(name = "Ready", jsonPath = Api.READY + ".status")
@AdditionalPrinterColumn(name = "Reason", jsonPath = Api.READY + ".reason")
@AdditionalPrinterColumn(
    name = "Age",
    jsonPath = ".metadata.creationTimestamp",
    type = AdditionalPrinterColumn.Type.DATE)
@ValidationRule(
    value =
        "(has(self.spec) && has(self.spec.topicName) ? self.spec.topicName : self.metadata.name) =="
            + " (has(oldSelf.spec) && has(oldSelf.spec.topicName) ? oldSelf.spec.topicName :"
            + " self.metadata.name)",
    message = "spec.topicName: Kafka cannot rename a topic; make a new KafkaTopic for another name")
@ValidationRule(
    value =
        "(has(self.spec) && has(self.spec.connection) ? self.spec.connection : 'default') =="
            + " (has(oldSelf.spec) && has(oldSelf.spec.connection) ? oldSelf.spec.connection :"
            + " 'default')",
    message = "spec.connection: a topic cannot change clusters; make a new KafkaTopic for another")
@ValidationRule(
    value = "size(self.metadata.name) <= 249 || (has(self.spec) && has(self.spec.topicName))",
    message = "metadata.name: a topic name has at most 249 characters; set spec.topicName")
public final class KafkaTopic extends Resource implements Namespaced {
  private static final long serialVersionUID = 1;

  @JsonPropertyDescription("The topic as it should be. Every field is optional.")
  private KafkaTopicSpec spec = KafkaTopicSpec.EMPTY;

  @JsonPropertyDescription("The topic as it is, and what stands between that and the spec.")
  @Default(Api.UNSEEN)
  private KafkaTopicStatus status = KafkaTopicStatus.EMPTY;

  public KafkaTopicSpec getSpec() {
    return spec;
  }

  public void setSpec(@Nullable KafkaTopicSpec spec) {
    this.spec = requireNonNullElse(spec, KafkaTopicSpec.EMPTY);
  }

  public KafkaTopicStatus getStatus() {
    return status;
  }

  public void setStatus(@Nullable KafkaTopicStatus status) {
    this.status = requireNonNullElse(status, KafkaTopicStatus.EMPTY);
  }

  public String namespace() {
    return getMetadata().getNamespace();
  }

  public String topicName() {
    return requireNonNullElse(spec.topicName(), name());
  }

  public String connectionName() {
    return requireNonNullElse(spec.connection(), "default");
  }

  public DesiredTopic desired() {
    return DesiredTopic.read(name(), spec);
  }

  /** The reason on Ready, once the status speaks of the current spec. */
  public Optional<Reason> reason() {
    return Objects.equals(status.observedGeneration(), generation())
        ? status.ready().flatMap(ready -> Reason.named(ready.reason()))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return namespace() + "/" + name();
  }
}

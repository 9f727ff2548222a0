package io.topicwarden.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import org.jspecify.annotations.Nullable;

/** The way to one Kafka cluster. */
@Group(Api.GROUP)
@Version(Api.VERSION)
@Categories("topicwarden")
@JsonDeserialize
@JsonClassDescription("The way to one Kafka cluster, and who may use it.")
@AdditionalPrinterColumn(name = "Servers", jsonPath = ".spec.bootstrapServers")
@AdditionalPrinterColumn(name = "Cluster", jsonPath = ".status.clusterId")
@AdditionalPrinterColumn(name = "Ready", jsonPath = Api.READY + ".status")
@AdditionalPrinterColumn(name = "Reason", jsonPath = Api.READY + ".reason")
@AdditionalPrinterColumn(
    name = "Age",
    jsonPath = ".metadata.creationTimestamp",
    type = AdditionalPrinterColumn.Type.DATE)
public final class KafkaConnection extends Resource {
  private static final long serialVersionUID = 1;

  @JsonPropertyDescription("Where the cluster is, how to log in, and what is off limits.")
  @Required
  private KafkaConnectionSpec spec = new KafkaConnectionSpec();

  @JsonPropertyDescription("What the operator found there.")
  @Default(Api.UNSEEN)
  private KafkaConnectionStatus status = KafkaConnectionStatus.EMPTY;

  public KafkaConnectionSpec getSpec() {
    return spec;
  }

  public void setSpec(@Nullable KafkaConnectionSpec spec) {
    this.spec = requireNonNullElse(spec, new KafkaConnectionSpec());
  }

  public KafkaConnectionStatus getStatus() {
    return status;
  }

  public void setStatus(@Nullable KafkaConnectionStatus status) {
    this.status = requireNonNullElse(status, KafkaConnectionStatus.EMPTY);
  }
}

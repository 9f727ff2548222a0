package io.topicwarden.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.generator.annotation.Default;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.topicwarden.core.policy.WrittenPolicy;
import org.jspecify.annotations.Nullable;

/** The platform team's rules for topics. */
@Group(Api.GROUP)
@Version(Api.VERSION)
@Categories("topicwarden")
@JsonDeserialize
@JsonClassDescription("Defaults, limits, names and quotas for the KafkaTopics that it selects.")
@AdditionalPrinterColumn(
    name = "Matching",
    jsonPath = ".status.matching",
    type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(
    name = "Violating",
    jsonPath = ".status.violating",
    type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(name = "Ready", jsonPath = Api.READY + ".status")
@AdditionalPrinterColumn(name = "Reason", jsonPath = Api.READY + ".reason")
@AdditionalPrinterColumn(
    name = "Age",
    jsonPath = ".metadata.creationTimestamp",
    type = AdditionalPrinterColumn.Type.DATE)
public final class TopicPolicy extends Resource implements WrittenPolicy {
  private static final long serialVersionUID = 1;

  @JsonPropertyDescription("Which topics it selects, and its rules. Every field is optional.")
  private TopicPolicySpec spec = TopicPolicySpec.EMPTY;

  @JsonPropertyDescription("Whether the policy could be read, and how the topics stand.")
  @Default(Api.UNSEEN)
  private TopicPolicyStatus status = TopicPolicyStatus.EMPTY;

  public TopicPolicySpec getSpec() {
    return spec;
  }

  public void setSpec(@Nullable TopicPolicySpec spec) {
    this.spec = requireNonNullElse(spec, TopicPolicySpec.EMPTY);
  }

  public TopicPolicyStatus getStatus() {
    return status;
  }

  public void setStatus(@Nullable TopicPolicyStatus status) {
    this.status = requireNonNullElse(status, TopicPolicyStatus.EMPTY);
  }

  @Override
  public Spec written() {
    return spec;
  }
}

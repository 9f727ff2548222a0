package io.topicwarden.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;

/** What the kinds have in common. Lighter than fabric8's base, which reflects for each instance. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public abstract class Resource implements HasMetadata {
  private static final long serialVersionUID = 1;

  // They are most of a resource's bytes, and the API server keeps them where a write has none.
  @JsonIgnoreProperties("managedFields")
  private ObjectMeta metadata = new ObjectMeta();

  @Override
  public ObjectMeta getMetadata() {
    return metadata;
  }

  @Override
  public void setMetadata(ObjectMeta metadata) {
    this.metadata = metadata;
  }

  @Override
  public String getApiVersion() {
    return Api.API_VERSION;
  }

  @Override
  public void setApiVersion(String fixed) {}

  @Override
  public String getKind() {
    return getClass().getSimpleName();
  }

  public String name() {
    return metadata.getName();
  }

  public long generation() {
    return requireNonNullElse(metadata.getGeneration(), 1L);
  }
}

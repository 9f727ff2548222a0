package io.topicwarden.core.topic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A topic's spec, as YAML or JSON gave it. */
public interface WrittenTopic extends WrittenSettings {
  @Nullable String topicName();

  @Nullable Long partitions();

  @Nullable Long replicationFactor();

  @Nullable Boolean keyed();

  @Nullable List<String> ignoreConfig();

  @Nullable String deletionPolicy();

  @Nullable String mode();

  @Nullable List<String> approvals();
}

package io.topicwarden.core.topic;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that stand for Kafka keys, as YAML or JSON gave them. */
public interface WrittenSettings {
  @Nullable Long minInSyncReplicas();

  @Nullable String cleanupPolicy();

  @Nullable Object retention();

  @Nullable Object segment();

  @Nullable Map<String, @Nullable Object> config();
}

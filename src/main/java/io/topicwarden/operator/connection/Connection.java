package io.topicwarden.operator.connection;

import io.topicwarden.api.KafkaConnection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A KafkaConnection as last probed.
 *
 * @param link null while the cluster cannot be used
 * @param fault why not
 */
public record Connection(KafkaConnection resource, @Nullable Link link, String fault) {

  boolean isOf(KafkaConnection declared) {
    return resource.generation() == declared.generation()
        && Objects.equals(resource.getMetadata().getUid(), declared.getMetadata().getUid());
  }
}

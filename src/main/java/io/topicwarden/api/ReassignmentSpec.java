package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.topicwarden.core.move.MoveLimits;
import io.topicwarden.core.topic.BadValue;
import org.jspecify.annotations.Nullable;

/** How hard changes of a replication factor may press the cluster. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record ReassignmentSpec(
    @JsonPropertyDescription(
            "The bytes a second that each broker may send, and receive, to fill new replicas: a"
                + " size such as 50Mi, or 'unlimited'. 20Mi if absent.")
        @Nullable Object throttle,
    @JsonPropertyDescription("The most partitions that are copied at once; 20 if absent.")
        @Min(1)
        @Max(MoveLimits.MOST_PARTITIONS)
        @Nullable Long maxPartitions) {

  public static MoveLimits limits(@Nullable ReassignmentSpec spec) throws BadValue {
    MoveLimits usual = MoveLimits.DEFAULT;
    if (spec == null) {
      return usual;
    }
    return new MoveLimits(
        spec.throttle == null ? usual.throttle() : MoveLimits.throttle(spec.throttle),
        spec.maxPartitions == null ? usual.partitions() : spec.maxPartitions.intValue());
  }
}

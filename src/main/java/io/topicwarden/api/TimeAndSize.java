package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/**
 * The schema of a pair of limits. The field keeps unknown members, so that a misspelt one is
 * reported: pruned, it would read as a limit removed.
 */
public record TimeAndSize(
    @JsonPropertyDescription("A duration such as 7d, 12h or P7D.") @Nullable Object time,
    @JsonPropertyDescription("A size such as 512Mi, 50Gi or 1GB.") @Nullable Object size) {}

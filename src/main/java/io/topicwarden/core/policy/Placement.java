package io.topicwarden.core.policy;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What policies select a topic by.
 *
 * @param namespace null where a manifest names none
 * @param namespaceLabels null where they are not known
 */
public record Placement(
    @Nullable String namespace,
    @Nullable Map<String, String> namespaceLabels,
    Map<String, String> labels,
    String connection) {}

package io.topicwarden.core.topic;

import org.jspecify.annotations.Nullable;

/** What a topic is, or will be once a plan is carried out. A count is null where unknown. */
public record TopicState(
    @Nullable Integer partitions, @Nullable Integer replicationFactor, Settings settings) {}

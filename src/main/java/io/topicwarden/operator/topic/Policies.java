package io.topicwarden.operator.topic;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.policy.Policy;

/** Finds the policies that select a topic. */
public interface Policies {
  Policy of(KafkaTopic topic);
}

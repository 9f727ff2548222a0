package io.topicwarden.operator.topic;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.policy.Policy;

/** Finds the policies that select a topic. */
public interface Policies {
  /** With quotas left out. */
  Policy of(KafkaTopic topic);

  /** What a plan under this policy takes of a quota is set aside until {@link #reported}. */
  Policy toWorkUnder(KafkaTopic topic);

  /** The resource's status now shows what came of the work. */
  void reported(KafkaTopic topic);
}

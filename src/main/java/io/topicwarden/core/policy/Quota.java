package io.topicwarden.core.policy;

import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Text;

/** The most that one namespace may have of the topics that a policy selects. */
public final class Quota {
  private static final String USED_UP = "the namespace's quota of ";

  final String policy;
  final Scope scope;
  final long topics;
  final long partitions;
  final boolean enforced;

  Quota(String policy, Scope scope, long topics, long partitions, boolean enforced) {
    this.policy = policy;
    this.scope = scope;
    this.topics = topics;
    this.partitions = partitions;
    this.enforced = enforced;
  }

  /** Whether a status message says that a quota is in the way. */
  public static boolean isCitedIn(String message) {
    return message.contains(USED_UP);
  }

  /** These give no usage, which would rewrite each waiting status whenever it moved. */
  Problem tooManyTopics() {
    return new Problem(
        "metadata.namespace",
        USED_UP + Text.count(topics, "topic") + " is used up; remove a topic or ask for more");
  }

  Problem tooManyPartitions(int wanted) {
    return new Problem(
        "spec.partitions",
        "%s%s has no room for a topic with %d; use fewer, remove a topic or ask for more"
            .formatted(USED_UP, Text.count(partitions, "partition"), wanted));
  }
}

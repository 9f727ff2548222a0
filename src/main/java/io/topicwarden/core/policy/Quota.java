package io.topicwarden.core.policy;

import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Text;
import java.util.stream.Stream;

/** The most that one namespace may have of the topics that a policy selects. */
public final class Quota {
  private static final String USED_UP = "the namespace's quota of ";
  private static final String TOPICS = "metadata.namespace";
  private static final String PARTITIONS = "spec.partitions";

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
    // Where a problem begins, as the middle of one may quote a user's text.
    return Stream.of(TOPICS, PARTITIONS)
        .anyMatch(field -> ("; " + message).contains("; " + new Problem(field, USED_UP)));
  }

  /** These give no usage, which would rewrite each waiting status whenever it moved. */
  Problem tooManyTopics() {
    return new Problem(
        TOPICS,
        USED_UP + Text.count(topics, "topic") + " is used up; remove a topic or ask for more");
  }

  Problem tooManyPartitions(int wanted) {
    return new Problem(
        PARTITIONS,
        "%s%s has no room for a topic with %d; use fewer, remove a topic or ask for more"
            .formatted(USED_UP, Text.count(partitions, "partition"), wanted));
  }
}

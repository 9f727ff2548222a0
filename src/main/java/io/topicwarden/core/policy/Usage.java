package io.topicwarden.core.policy;

import io.topicwarden.core.topic.Problem;
import java.util.List;

/** One topic's view of what its namespace uses. A {@link QuotaBook} gives one. */
public interface Usage {
  /** For where quotas are not to be judged. */
  Usage UNKNOWN = (quotas, partitions) -> List.of();

  /** A quota that has no room. */
  record Excess(Quota quota, Problem problem) {}

  /**
   * Asks for the topic to exist with so many partitions.
   *
   * @param quotas all those of the namespace, whether or not they cover this topic
   */
  List<Excess> request(List<Quota> quotas, int partitions);
}

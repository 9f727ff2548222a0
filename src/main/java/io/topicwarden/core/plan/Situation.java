package io.topicwarden.core.plan;

import io.topicwarden.core.hazards.Approval;
import io.topicwarden.core.hazards.Approvals;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Reserved;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a plan follows from.
 *
 * @param live null where Kafka has no such topic
 * @param collidesWith another live topic whose name Kafka would confuse with this one
 * @param movingTo the replication factor of a move of ours that is on record, if there is one
 * @param offered the approvals that the status offers now
 */
public record Situation(
    DesiredTopic desired,
    @Nullable ObservedTopic live,
    @Nullable String collidesWith,
    Cluster cluster,
    Reserved reserved,
    Policy policy,
    Memory memory,
    @Nullable Integer movingTo,
    List<Approval> offered,
    Instant now) {

  /** A topic's spec with nothing known of Kafka or of its past. */
  public static Situation offline(DesiredTopic desired, Policy policy) {
    return new Situation(
        desired,
        null,
        null,
        Cluster.UNKNOWN,
        Reserved.DEFAULT,
        policy,
        Memory.NONE,
        null,
        List.of(),
        Instant.EPOCH);
  }

  public Approvals approvals() {
    return new Approvals(Approval.parseAll(desired.approvals()), memory.spent(), offered, now);
  }

  public boolean isOwned() {
    return memory.owns(live);
  }

  /** The topic that the resource owned, where Kafka no longer has it. */
  public Memory.@Nullable Owned lost() {
    return isOwned() ? null : memory.topic();
  }

  boolean ignores(String key) {
    return desired.ignoreConfig().matches(key) || reserved.ignoreConfig().matches(key);
  }
}

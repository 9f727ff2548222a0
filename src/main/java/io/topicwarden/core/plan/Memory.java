package io.topicwarden.core.plan;

import io.topicwarden.core.hazards.Approval;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a resource remembers between plans.
 *
 * @param topic set by a create or a completed adoption
 * @param creating whether a create was begun, where it matters that this was no adoption
 */
public record Memory(@Nullable Owned topic, List<Approval> spent, boolean creating) {
  public static final Memory NONE = new Memory(null, List.of(), false);

  /**
   * The topic that a resource owns, as last seen in sync.
   *
   * @param defaults the policy defaults that it was given
   * @param lostId the topic that it owned before this one, if that was lost
   */
  public record Owned(
      String clusterId,
      String id,
      int partitions,
      int replicationFactor,
      boolean compacts,
      Map<String, String> defaults,
      @Nullable String lostId) {}

  /** For a caller that sees no status and takes a live topic to be owned. */
  public static Memory presumed(ObservedTopic live, DesiredTopic desired, Policy policy) {
    return NONE.owning("", live, Target.defaultsAlreadyOn(live, policy.defaults(desired)));
  }

  public boolean owns(@Nullable ObservedTopic live) {
    return topic != null && live != null && topic.id().equals(live.id());
  }

  public Memory owning(String clusterId, ObservedTopic live, Map<String, String> defaults) {
    String lostId = topic == null ? null : owns(live) ? topic.lostId() : topic.id();
    boolean compacts = live.state().settings().compacts();
    return new Memory(
        new Owned(
            clusterId,
            live.id(),
            live.partitions(),
            live.replicationFactor(),
            compacts,
            defaults,
            lostId),
        spent,
        false);
  }

  public Memory withSpent(List<Approval> approvals) {
    return new Memory(topic, approvals, creating);
  }

  public Memory withCreating(boolean begun) {
    return new Memory(topic, spent, begun);
  }

  public Memory disowned() {
    return new Memory(null, spent, false);
  }
}

package io.topicwarden.operator.topic;

import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.ObservedTopic;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a reconcile ended.
 *
 * @param plan null where there is no news for the status
 * @param look what Kafka showed; null where it was not asked, so that the status keeps what it has
 * @param recheck when to look again even if nothing changes
 */
record Outcome(@Nullable Plan plan, @Nullable Look look, @Nullable Duration recheck) {
  static final Outcome NO_NEWS = new Outcome(null, null, null);

  /** How soon a stall is looked at again, where nothing announces that its cause is gone. */
  static final Duration RECHECK = Duration.ofSeconds(15);

  record Look(String clusterId, @Nullable ObservedTopic live) {}

  static Outcome of(Standing standing) {
    return new Outcome(Plan.stopped(standing), null, null);
  }

  static Outcome again(Duration after) {
    return new Outcome(null, null, after);
  }

  Outcome recheckAfter(Duration after) {
    return new Outcome(plan, look, after);
  }
}

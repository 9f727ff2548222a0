package io.topicwarden.core.policy;

import io.topicwarden.core.topic.Problem;

/** How a message names the policy behind it. Statuses are counted by these words. */
public enum Citation {
  /** Stops the plan. */
  REFUSED(" (refused by TopicPolicy "),
  /** An enforced rule that the topic broke already. */
  TOLERATED(" (an existing violation of TopicPolicy "),
  /** A rule that only warns. */
  ADVISED(" (advice of TopicPolicy ");

  private final String opening;

  Citation(String opening) {
    this.opening = opening;
  }

  public boolean isIn(String text) {
    return text.contains(opening);
  }

  /** For one problem, or for several that {@link Problem#join} has joined. A citation ends each. */
  public boolean isIn(String text, String policy) {
    return (text + "; ").contains(opening + policy + "); ");
  }

  Problem cite(Problem problem, String policy) {
    return new Problem(problem.field(), problem.message() + opening + policy + ")");
  }
}

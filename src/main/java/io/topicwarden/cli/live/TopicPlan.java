package io.topicwarden.cli.live;

import io.topicwarden.cli.manifest.DeclaredTopic;
import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.core.move.MoveEstimate;
import io.topicwarden.core.plan.Change;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.core.topic.Problem;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What {@code plan} found for one manifest.
 *
 * @param plan null where it is paused, or where it or its topic could not be read
 * @param move what a change of the factor would copy, where that could be found out
 */
public record TopicPlan(
    DeclaredTopic topic,
    @Nullable Plan plan,
    @Nullable MoveEstimate move,
    List<Diagnostic> diagnostics) {

  /** The gravest first. */
  public enum Action {
    REFUSED,
    HELD,
    UPDATE,
    CREATE,
    /** It differs, and its mode is Observe. */
    OBSERVED,
    PAUSED,
    NONE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static TopicPlan of(DeclaredTopic topic, Plan plan, @Nullable MoveEstimate move) {
    List<Diagnostic> diagnostics = topic.diagnose(plan.review());
    Reason reason = plan.standing().reason();
    if (reason == Reason.PROTECTED || reason == Reason.CONFLICT) {
      diagnostics.add(topic.unlessIdle(new Problem(topic.nameField(), plan.standing().message())));
    }
    return new TopicPlan(topic, plan, move, diagnostics);
  }

  public Action action() {
    if (diagnostics.stream().anyMatch(Diagnostic::isError)) {
      return Action.REFUSED;
    } else if (plan == null) {
      return Action.PAUSED;
    } else if (plan.pending().isEmpty() && plan.holds().isEmpty()) {
      return Action.NONE;
    } else if (topic.desired().mode() == Mode.OBSERVE) {
      return Action.OBSERVED;
    } else if (!plan.holds().isEmpty()) {
      return Action.HELD;
    }
    return plan.pending().get(0) instanceof Change.Create ? Action.CREATE : Action.UPDATE;
  }
}

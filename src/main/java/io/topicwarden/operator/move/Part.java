package io.topicwarden.operator.move;

import io.topicwarden.core.move.Move;
import io.topicwarden.core.move.MoveStep;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.ObservedTopic;
import org.jspecify.annotations.Nullable;

/** One move's part in a {@link Round}. */
final class Part {
  final Move move;
  final boolean recorded;
  MoveStep step;
  @Nullable ObservedTopic live;
  @Nullable Standing hindrance;
  boolean stopping;

  Part(Move move, boolean recorded) {
    this.move = move;
    this.recorded = recorded;
    step = MoveStep.none(move);
  }

  Move.Goal goal() {
    return move.goal();
  }

  boolean goesOnRecord() {
    return step.over() ? recorded && step.next().stopped() : recorded || step.next().isUnderWay();
  }
}

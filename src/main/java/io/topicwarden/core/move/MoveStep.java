package io.topicwarden.core.move;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to do next for one move, in this order: cancel and give back; put {@code next} on record;
 * borrow and submit. A crash between any two leaves a record that covers all that Kafka has of
 * ours.
 *
 * @param over whether nothing is left to do or to undo
 * @param obstacle why the move is not getting on, where that is known
 */
public record MoveStep(
    List<Integer> cancel,
    List<Edit> giveBack,
    Move next,
    List<Edit> borrow,
    List<Flight> submit,
    boolean over,
    @Nullable String obstacle) {

  public enum Intent {
    GO,
    /** Lets what is in flight finish, and starts nothing. */
    HOLD,
    STOP
  }

  /** The step for a topic that cannot be read just now. */
  public static MoveStep none(Move move) {
    return new MoveStep(List.of(), List.of(), move, List.of(), List.of(), false, null);
  }

  /** Edits to a topic's name must not follow once its id is gone: they would hit a namesake. */
  public static MoveStep topicGone(Move move) {
    return new MoveStep(
        List.of(), List.of(), Move.toward(move.goal()), List.of(), List.of(), true, null);
  }
}

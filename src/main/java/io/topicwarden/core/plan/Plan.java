package io.topicwarden.core.plan;

import io.topicwarden.core.hazards.Approval;
import io.topicwarden.core.hazards.Hold;
import io.topicwarden.core.hazards.Question;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What to do with one topic.
 *
 * @param changes to be made now; plan again afterwards, as more may follow
 * @param waiting held, refused, or due at a later step
 * @param standing where the topic stands once {@code changes} are made
 * @param spends the approvals to record as spent before Kafka is called
 * @param defaults the policy defaults to remember once the topic is owned
 * @param questions evidence to gather before planning again; the plan changes nothing till then
 */
public record Plan(
    List<Change> changes,
    List<Change> waiting,
    Standing standing,
    List<Hold> holds,
    List<Approval> spends,
    Review review,
    Map<String, String> defaults,
    Set<Question<?>> questions) {

  public static Plan stopped(Standing standing, Review review) {
    return new Plan(
        List.of(), List.of(), standing, List.of(), List.of(), review, Map.of(), Set.of());
  }

  public static Plan stopped(Standing standing) {
    return stopped(standing, Review.CLEAN);
  }

  static Plan asking(Set<Question<?>> questions, List<Change> waiting) {
    Standing standing = Reason.PROGRESSING.because("looking at the topic's records");
    return new Plan(
        List.of(), waiting, standing, List.of(), List.of(), Review.CLEAN, Map.of(), questions);
  }

  /** This plan with none of it carried out, and why. */
  public Plan unmade(Standing why) {
    return new Plan(List.of(), pending(), why, holds, List.of(), review, defaults, Set.of());
  }

  /** Every change that is not yet made. */
  public List<Change> pending() {
    return Stream.concat(changes.stream(), waiting.stream()).toList();
  }

  public boolean isInSync() {
    return changes.isEmpty() && standing.reason() == Reason.IN_SYNC;
  }
}

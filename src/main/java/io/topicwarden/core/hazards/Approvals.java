package io.topicwarden.core.hazards;

import io.topicwarden.core.topic.TopicState;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A resource's approvals at one moment.
 *
 * @param given those in the spec
 * @param spent those that may never be used again
 * @param offered those that the status offers, which stay the same so that it is not rewritten
 */
public record Approvals(
    List<Approval> given, List<Approval> spent, List<Approval> offered, Instant now) {

  /** A person who copies an offer gets at least this long to merge it. */
  private static final Duration RENEWED_BEFORE = Duration.ofDays(1);

  /** All that cover it, so that a second copy is not left for a later loss. */
  List<Approval> usableFor(Exposure exposure) {
    return given.stream().filter(a -> a.covers(exposure) && flaw(a).isEmpty()).toList();
  }

  /** Why the spec's approval for it does not count, if it has one. */
  Optional<String> flawFor(Exposure exposure) {
    return given.stream().filter(a -> a.covers(exposure)).findFirst().flatMap(this::flaw);
  }

  Approval offerFor(Exposure exposure) {
    for (Approval offer : offered) {
      if (offer.covers(exposure)
          && flaw(offer).isEmpty()
          && !offer.hasExpired(now.plus(RENEWED_BEFORE))) {
        return offer;
      }
    }
    Instant until = now.plus(Approval.OFFERED_FOR).truncatedTo(ChronoUnit.MINUTES);
    while (spent.contains(new Approval(exposure.hazard(), exposure.target(), until))) {
      until = until.plusSeconds(1);
    }
    return new Approval(exposure.hazard(), exposure.target(), until);
  }

  /**
   * The approvals to remember as spent. Besides those used, that is each one whose target was
   * reached without it, and each one dated too far ahead: left in Git, either would come alive
   * later.
   *
   * @param inSync the topic's state, if it is as the spec asks
   */
  public List<Approval> spentAfter(List<Approval> used, @Nullable TopicState inSync) {
    Stream<Approval> voided =
        given.stream()
            .filter(a -> a.reachesTooFar(now) || (inSync != null && a.isInEffect(inSync)))
            .filter(a -> !a.hasExpired(now));
    List<Approval> all =
        Stream.of(spent.stream(), used.stream(), voided).flatMap(s -> s).distinct().toList();
    // Old entries go only when a new one costs a write anyway.
    return all.size() == spent.size()
        ? spent
        : all.stream()
            .filter(a -> !a.hasExpired(now) && (!a.reachesTooFar(now) || given.contains(a)))
            .toList();
  }

  private Optional<String> flaw(Approval approval) {
    if (approval.hasExpired(now)) {
      return Optional.of("has expired");
    } else if (approval.reachesTooFar(now)) {
      return Optional.of("is dated more than 30 days ahead");
    }
    return spent.contains(approval) ? Optional.of("is spent") : Optional.empty();
  }
}

package io.topicwarden.operator.move;

import static java.util.stream.Collectors.joining;

import io.topicwarden.core.move.Move;
import io.topicwarden.core.move.Progress;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.ObservedTopic;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each move's resource is to say. A resource is woken only when that changes. */
final class Bulletin {
  /** Each new figure costs a reconcile and a status write. */
  private static final Duration FIGURES_EVERY = Duration.ofSeconds(10);

  /** For how long a broker may be taken to lag behind the end of a move. */
  private static final Duration LONGEST_LAG = Duration.ofSeconds(5);

  private record Notice(
      Reason reason, @Nullable String cause, @Nullable String figures, Instant at) {}

  private record Ended(Move move, Instant at) {}

  private final Askers askers;
  private final Map<String, Notice> notices = new ConcurrentHashMap<>();
  private final Map<String, Ended> ended = new ConcurrentHashMap<>();
  private volatile @Nullable Standing forTheQueued;

  Bulletin(Askers askers) {
    this.askers = askers;
  }

  Standing standing(Move.Goal goal, boolean queued) {
    Notice notice = notices.get(goal.topicId());
    Standing queue = queued ? forTheQueued : null;
    Standing cause =
        notice != null && notice.cause != null ? notice.reason.because(notice.cause) : queue;
    String details =
        Stream.of(notice == null ? null : notice.figures, cause == null ? null : cause.message())
            .filter(Objects::nonNull)
            .collect(joining("; "));
    return (cause == null ? Reason.REASSIGNING : cause.reason())
        .because(
            "moving replicas to replicationFactor "
                + goal.to()
                + (details.isEmpty() ? "" : ": " + details));
  }

  void post(Move.Goal goal, @Nullable Standing cause, @Nullable Progress progress, Instant now) {
    Notice before =
        notices.getOrDefault(goal.topicId(), new Notice(Reason.REASSIGNING, null, null, now));
    Notice next =
        new Notice(
            cause == null ? Reason.REASSIGNING : cause.reason(),
            cause == null ? null : cause.message(),
            progress == null ? before.figures : progress.describe(),
            now);
    boolean figuresAreDue = before.figures == null || now.isAfter(before.at.plus(FIGURES_EVERY));
    if (!Objects.equals(next.cause, before.cause)
        || (figuresAreDue && !Objects.equals(next.figures, before.figures))) {
      notices.put(goal.topicId(), next);
      askers.wake(goal);
    }
  }

  /** Why nothing leaves the backlog, or null. */
  void postForTheQueued(@Nullable Standing cause, Backlog backlog) {
    if (!Objects.equals(cause, forTheQueued)) {
      forTheQueued = cause;
      backlog.all().forEach(askers::wake);
    }
  }

  void forget(Move.Goal goal) {
    notices.remove(goal.topicId());
  }

  /** Takes a move as it was before its last step, and before it leaves the record. */
  void ending(Move move, Instant now) {
    ended.values().removeIf(earlier -> now.isAfter(earlier.at.plus(LONGEST_LAG)));
    ended.put(move.goal().topicId(), new Ended(move, now));
  }

  /** The move that has just ended, where this read is from before its end. */
  @Nullable Move lingeringIn(ObservedTopic live, Instant now) {
    Ended last = ended.get(live.id());
    if (last == null || now.isAfter(last.at.plus(LONGEST_LAG))) {
      return null;
    } else if (!last.move.hasEndedIn(live)) {
      return last.move;
    }
    // From here on, the pin's value may be one that the spec has set.
    ended.replace(live.id(), last, new Ended(last.move.withoutPin(), last.at));
    return null;
  }
}

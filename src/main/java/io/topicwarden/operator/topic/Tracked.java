package io.topicwarden.operator.topic;

import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.topic.Sighting;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What this process knows of one resource beyond its status. Losing it costs time, not safety. */
final class Tracked {
  private static final Duration FIRST_RETRY = Duration.ofMillis(500);

  /** For how long a broker may be taken to lag behind a write. */
  private static final Duration LONGEST_LAG = Duration.ofSeconds(30);

  final String uid;

  /** Whether it has won its topic for the reconcile that is running. */
  volatile boolean holding;

  /** The topic at the last look; null where the resource does not look, and so cannot drift. */
  volatile @Nullable Sighting seen;

  /** What the drift scan found in place of that, until the next look. */
  volatile @Nullable Sighting reported;

  /** When the last reconcile ended, by {@link System#nanoTime}. */
  volatile long visitedAt;

  volatile boolean visiting;

  /** Whether its next reconcile may read records. */
  volatile boolean needsScan;

  /** Memory of what was done to Kafka that no status write has stored yet. */
  volatile @Nullable Memory unsaved;

  @Nullable HeldScans heldScans;

  /** The generation that was in sync until drift was found that waits for a scan. */
  long driftedAt = -1;

  private @Nullable Sighting superseded;
  private long supersededAt;
  private int failures;

  Tracked(String uid) {
    this.uid = uid;
  }

  void supersede(Sighting before) {
    superseded = before;
    supersededAt = System.nanoTime();
  }

  /** Whether a read shows what we have just replaced, as a broker that lags would. */
  boolean isSuperseded(Sighting read) {
    return read.equals(superseded) && System.nanoTime() - supersededAt < LONGEST_LAG.toNanos();
  }

  /** Whether the scan has found something since the last look that is not a broker's lag. */
  boolean takeDriftReport() {
    Sighting found = reported;
    reported = null;
    return found != null && !found.equals(seen) && !isSuperseded(found);
  }

  int failures() {
    return failures;
  }

  void succeeded() {
    failures = 0;
  }

  /** Counts a failure, and gives a pause that doubles with each. */
  Duration backOff(Duration first, Duration longest) {
    Duration pause = first.multipliedBy(1L << Math.min(failures++, 12));
    return pause.compareTo(longest) > 0 ? longest : pause;
  }

  Duration backOff() {
    return backOff(FIRST_RETRY, Duration.ofSeconds(15));
  }
}

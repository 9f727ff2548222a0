package io.topicwarden.operator.leader;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * The time that one renewal of the lease buys, counted from before it was sent. A standby counts
 * from when it sees the renewal, which is later, so the two clocks need not agree.
 */
record Term(long beganNanos, long beganMillis) {
  /** How long a standby waits on a lease that does not change. */
  static final Duration LEASE = Duration.ofSeconds(15);

  /** After this a leader begins no write, and ends. */
  static final Duration LENGTH = Duration.ofSeconds(10);

  /** A write's deadline. The rest of the lease is for a request that is on its way. */
  private static final Duration LAST_SEND = Duration.ofSeconds(13);

  static Term beginningNow() {
    return new Term(System.nanoTime(), System.currentTimeMillis());
  }

  Duration writeWindow() {
    return writeWindow(System.nanoTime(), System.currentTimeMillis());
  }

  /** By both clocks: one stands still while a machine is suspended, and one can be set back. */
  Duration writeWindow(long nowNanos, long nowMillis) {
    Duration spent =
        Duration.ofMillis(
            Math.max(
                TimeUnit.NANOSECONDS.toMillis(nowNanos - beganNanos), nowMillis - beganMillis));
    return spent.compareTo(LENGTH) < 0 ? LAST_SEND.minus(spent) : Duration.ZERO;
  }
}

package io.topicwarden.kafka;

import java.time.Duration;
import java.util.function.Predicate;

/** Reads come from a broker's cache, which may lag: this reads again before judging. */
final class Patience {
  private static final long LONGEST_PAUSE_MILLIS = 250;

  private Patience() {}

  /** Gives the first read that is as expected, or the last once the time is up. */
  static <T> T retry(Batcher.Read<T> read, Duration patience, Predicate<T> expected)
      throws KafkaFailure {
    long deadline = System.nanoTime() + patience.toNanos();
    for (long pause = 2; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MILLIS)) {
      boolean last = System.nanoTime() - deadline >= 0;
      try {
        T seen = read.get();
        if (last || expected.test(seen)) {
          return seen;
        }
      } catch (KafkaFailure e) {
        if (last || e.kind() != KafkaFailure.Kind.STALE) {
          throw e;
        }
      }
      try {
        Thread.sleep(pause);
      } catch (InterruptedException e) {
        throw KafkaFailure.interrupted();
      }
    }
  }
}

package io.topicwarden.testbed;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;

/** Polls on the caller's thread. An {@link IOException} means "not yet"; others end the wait. */
final class Wait {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private Wait() {}

  static void until(String what, Callable<Boolean> condition) {
    long start = System.nanoTime();
    Unchecked.run(
        () -> {
          IOException last = null;
          while (System.nanoTime() - start < PATIENCE.toNanos()) {
            try {
              if (condition.call()) {
                return;
              }
            } catch (IOException e) {
              last = e;
            }
            Thread.sleep(50);
          }
          throw new IllegalStateException("Gave up waiting until " + what, last);
        });
  }
}

package io.topicwarden.operator.policy;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a task once for any number of requests, no later than the soonest of them asks. */
final class Debounced {
  private final ScheduledExecutorService thread;
  private final Runnable task;
  private @Nullable Future<?> next;
  private long due;

  Debounced(ScheduledExecutorService thread, Runnable task) {
    this.thread = thread;
    this.task = task;
  }

  synchronized void runWithin(Duration delay) {
    long wanted = System.nanoTime() + delay.toNanos();
    if (next == null || wanted - due < 0) {
      if (next != null) {
        next.cancel(false);
      }
      due = wanted;
      next = thread.schedule(this::run, delay.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  private void run() {
    synchronized (this) {
      next = null;
    }
    task.run();
  }
}

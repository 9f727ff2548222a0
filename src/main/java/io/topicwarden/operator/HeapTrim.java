package io.topicwarden.operator;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the heap near what is live. The serial collector of JDK 25 grows the old generation to the
 * heap's limit before it collects there, and every edit leaves a dead resource in it.
 */
final class HeapTrim implements AutoCloseable {
  /** The young generation, and room for a burst. */
  private static final long SLACK_BYTES = 32L << 20;

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private long live = 24L << 20;

  HeapTrim() {
    var unused = timer.scheduleWithFixedDelay(this::trim, 1, 1, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }

  private void trim() {
    if (used() > live + live / 3 + SLACK_BYTES) {
      System.gc();
      live = used();
    }
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}

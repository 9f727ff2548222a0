package io.topicwarden.operator.kube;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One read for all who ask at about the same time. Each gets a read begun after it asked. */
public final class SharedRead<T> {
  private static final long PACE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Supplier<T> read;
  private @Nullable T last;
  private long lastBegan = System.nanoTime() - PACE_NANOS;

  public SharedRead(Supplier<T> read) {
    this.read = read;
  }

  public T get() {
    long asked = System.nanoTime();
    synchronized (this) {
      if (last == null || lastBegan - asked < 0) {
        LockSupport.parkNanos(lastBegan + PACE_NANOS - System.nanoTime());
        long began = System.nanoTime();
        last = read.get();
        lastBegan = began;
      }
      return last;
    }
  }
}

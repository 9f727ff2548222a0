package io.topicwarden.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apache.kafka.common.KafkaFuture;
import org.jspecify.annotations.Nullable;

/**
 * Joins the items of many callers into one request. A quiet batcher sends at once. A busy one keeps
 * a pace, as the controller's cost is mostly per request. Each item has its own result.
 */
final class Batcher<I, O> {

  /** Sends one request, and gives the result for each of its items. */
  interface Call<I, O> {
    Function<I, CompletableFuture<O>> send(List<I> items);
  }

  private record Waiting<I, O>(I item, CompletableFuture<O> result) {}

  static final Duration BRISK = Duration.ofMillis(200);

  /** For calls whose cost grows with the cluster, whatever is asked. */
  static final Duration SPARING = Duration.ofMillis(250);

  /** A batch of this many shows a burst, and makes the next one wait for the whole pace. */
  private static final int BURST = 8;

  /** A batch of this many gains little from growing, and its callers' threads are wanted back. */
  private static final int ENOUGH = 40;

  /** One slow item holds back the next request for no longer than this. */
  private static final long LONGEST_WAIT_MILLIS = 1000;

  private final long paceNanos;
  private final int capacity;
  private final ToIntFunction<I> weight;
  private final Call<I, O> call;
  private final Deque<Waiting<I, O>> waiting = new ArrayDeque<>();
  private boolean inFlight;
  private boolean timed;
  private long earliestSend = System.nanoTime();

  Batcher(Duration pace, int capacity, ToIntFunction<I> weight, Call<I, O> call) {
    this.paceNanos = pace.toNanos();
    this.capacity = capacity;
    this.weight = weight;
    this.call = call;
  }

  /** Something that blocks on Kafka. */
  interface Read<T> {
    T get() throws KafkaFailure;
  }

  /** One read of the whole cluster for all who ask. Each gets a read begun after it asked. */
  static <O> Read<O> shared(Read<O> read) {
    Batcher<String, O> batcher =
        new Batcher<>(
            SPARING,
            Integer.MAX_VALUE,
            item -> 1,
            items -> {
              CompletableFuture<O> result = new CompletableFuture<>();
              Thread reader = new Thread(() -> complete(result, read), "cluster-read");
              reader.setDaemon(true);
              reader.start();
              return item -> result;
            });
    return () -> KafkaFailure.await(batcher.submit("all"), "DESCRIBE on the cluster");
  }

  private static <O> void complete(CompletableFuture<O> result, Read<O> read) {
    try {
      result.complete(read.get());
    } catch (KafkaFailure | RuntimeException e) {
      result.completeExceptionally(e);
    }
  }

  static <T> CompletableFuture<T> future(@Nullable KafkaFuture<T> result) {
    CompletableFuture<T> copy = new CompletableFuture<>();
    var unused = requireNonNull(result).whenComplete((value, error) -> settle(copy, value, error));
    return copy;
  }

  CompletableFuture<O> submit(I item) {
    CompletableFuture<O> result = new CompletableFuture<>();
    synchronized (this) {
      waiting.add(new Waiting<>(item, result));
    }
    sendIfDue();
    return result;
  }

  private void sendIfDue() {
    List<Waiting<I, O>> batch = takeIfDue();
    if (batch.isEmpty()) {
      return;
    }
    try {
      Function<I, CompletableFuture<O>> results =
          call.send(batch.stream().map(Waiting::item).distinct().toList());
      for (Waiting<I, O> one : batch) {
        var unused =
            results
                .apply(one.item)
                .whenComplete((value, error) -> settle(one.result, value, error));
      }
    } catch (RuntimeException e) {
      batch.forEach(one -> one.result.completeExceptionally(e));
    }
    var unused =
        CompletableFuture.allOf(
                batch.stream().map(Waiting::result).toArray(CompletableFuture[]::new))
            .orTimeout(LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS)
            .whenComplete((done, error) -> answered());
  }

  private void answered() {
    synchronized (this) {
      inFlight = false;
    }
    sendIfDue();
  }

  private void paceKept() {
    synchronized (this) {
      timed = false;
    }
    sendIfDue();
  }

  private synchronized List<Waiting<I, O>> takeIfDue() {
    if (inFlight || waiting.isEmpty()) {
      return List.of();
    }
    long now = System.nanoTime();
    if (earliestSend - now > 0 && waiting.size() < ENOUGH) {
      if (!timed) {
        timed = true;
        CompletableFuture.delayedExecutor(earliestSend - now, TimeUnit.NANOSECONDS, Runnable::run)
            .execute(this::paceKept);
      }
      return List.of();
    }
    List<Waiting<I, O>> batch = new ArrayList<>();
    long load = 0;
    while (!waiting.isEmpty()) {
      load += weight.applyAsInt(waiting.element().item);
      if (load > capacity && !batch.isEmpty()) {
        break;
      }
      batch.add(waiting.remove());
    }
    inFlight = true;
    earliestSend =
        waiting.isEmpty() ? now + paceNanos * Math.min(batch.size() - 1, BURST) / BURST : now;
    return batch;
  }

  private static <T> void settle(CompletableFuture<T> future, T value, @Nullable Throwable error) {
    if (error == null) {
      future.complete(value);
    } else {
      future.completeExceptionally(error);
    }
  }
}

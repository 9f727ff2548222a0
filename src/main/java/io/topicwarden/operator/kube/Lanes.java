package io.topicwarden.operator.kube;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the SDK's reconciles in lanes, each with threads of its own, so that a dead connection or a
 * long scan holds up nothing else. Within a lane, edits go ahead of new and of unchanged resources.
 */
public final class Lanes extends AbstractExecutorService {

  public enum Urgency {
    EDITED,
    NEW,
    ROUTINE
  }

  /**
   * Where a reconcile runs.
   *
   * @param width how many run at once; they mostly wait, and so fill each other's batches
   */
  public record Lane(String name, int width) {}

  private record Route(ResourceID id, Lane lane, Urgency urgency) {}

  private record Task(Route route, Runnable work) {}

  private static final class Queues {
    final List<Deque<Task>> byUrgency =
        Stream.of(Urgency.values()).<Deque<Task>>map(urgency -> new ArrayDeque<>()).toList();
    int running;
    int turn;
  }

  private static final int THREADS_TO_SHARE = 256;
  private static final int FEWEST_THREADS = 8;
  private static final int BUSY = 8;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(work -> new Thread(work, "reconcile"));
  private static final ThreadLocal<Lane> current = new ThreadLocal<>();
  private static final ThreadLocal<Route> next = new ThreadLocal<>();
  private final Map<Lane, Queues> lanes = new HashMap<>();
  private final Map<ResourceID, Task> queued = new HashMap<>();
  private volatile long lastBusy = System.nanoTime() - TimeUnit.HOURS.toNanos(1);

  /** Says where the next task from this thread belongs; the SDK's own tasks do not tell. */
  public void expect(ResourceID id, Lane lane, Urgency urgency) {
    next.set(new Route(id, lane, urgency));
  }

  @Override
  public void execute(Runnable work) {
    Route route = next.get();
    next.remove();
    if (route == null) {
      threads.execute(work);
    } else {
      enqueue(new Task(route, work));
    }
  }

  /** Moves a reconcile that is still waiting to the front of a lane. */
  public synchronized void hurry(ResourceID id, Lane lane) {
    Task task = queued.get(id);
    if (task != null) {
      enqueue(new Task(new Route(id, lane, Urgency.EDITED), task.work));
    }
  }

  public boolean isRunningIn(Lane lane) {
    return lane.equals(current.get());
  }

  /** Whether a burst is being worked off. */
  public boolean isBusy() {
    return System.nanoTime() - lastBusy < TimeUnit.MILLISECONDS.toNanos(300);
  }

  private synchronized void enqueue(Task task) {
    Lane lane = task.route.lane;
    queued.put(task.route.id, task);
    Queues queues = lanes.computeIfAbsent(lane, unused -> new Queues());
    queues.byUrgency.get(index(task.route.urgency)).add(task);

    if (queues.running
        < Math.min(lane.width, Math.max(FEWEST_THREADS, THREADS_TO_SHARE / lanes.size()))) {
      queues.running++;
      threads.execute(() -> drain(lane, queues));
    }
  }

  private void drain(Lane lane, Queues queues) {
    current.set(lane);
    for (Task task = take(lane, queues); task != null; task = take(lane, queues)) {
      try {
        task.work.run();
      } catch (RuntimeException | Error e) {
        threads.execute(() -> drain(lane, queues));
        throw e;
      }
    }
    current.remove();
  }

  /**
   * Takes the newest and the oldest by turns, so that an edit in the middle of a burst is served at
   * once and nothing waits for ever. For the same reason, the least urgent come first now and then.
   */
  private synchronized @Nullable Task take(Lane lane, Queues queues) {
    if (queues.running > BUSY) {
      lastBusy = System.nanoTime();
    }
    int turn = queues.turn++;
    int kinds = queues.byUrgency.size();
    for (int i = 0; i < kinds; i++) {
      Deque<Task> tasks = queues.byUrgency.get((turn % 7 == 6 ? turn / 7 % kinds + i : i) % kinds);
      while (!tasks.isEmpty()) {
        Task task = turn % 2 == 0 ? tasks.removeLast() : tasks.removeFirst();
        if (queued.remove(task.route.id, task)) {
          return task;
        }
      }
    }
    if (--queues.running == 0) {
      lanes.remove(lane);
    }
    return null;
  }

  @SuppressWarnings("EnumOrdinal") // The order of the constants is their meaning.
  private static int index(Urgency urgency) {
    return urgency.ordinal();
  }

  @Override
  public void shutdown() {
    threads.shutdown();
  }

  @Override
  public List<Runnable> shutdownNow() {
    return threads.shutdownNow();
  }

  @Override
  public boolean isShutdown() {
    return threads.isShutdown();
  }

  @Override
  public boolean isTerminated() {
    return threads.isTerminated();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return threads.awaitTermination(timeout, unit);
  }
}

package io.topicwarden.fuzz;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * Runs a check on seeded inputs. {@code -Dfuzz.times=50} runs fifty times as many, and {@code
 * -Dfuzz.seed=2} others.
 */
public final class Fuzz {
  private static final int TIMES = Integer.getInteger("fuzz.times", 1);
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final int HANG_SECONDS = 30;
  private static final int SHOWN = 3000;

  private Fuzz() {}

  /** Fails with the shortest input for each place where something was thrown. */
  public static <T> void run(int rounds, Function<Random, T> inputs, ThrowingConsumer<T> check)
      throws InterruptedException {
    Random random = new Random(SEED);
    Map<String, AssertionError> faults = new TreeMap<>();
    ExecutorService worker = Executors.newSingleThreadExecutor();
    try {
      for (int round = 0; round < rounds * TIMES; round++) {
        T input = inputs.apply(random);
        Throwable thrown;
        try {
          thrown = worker.submit(() -> attempt(check, input)).get(HANG_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException | ExecutionException e) {
          throw new AssertionError("hangs on:\n" + shown(input), e);
        }
        if (thrown != null) {
          String place = place(thrown);
          faults.merge(
              place,
              new AssertionError(place + " on:\n" + shown(input) + "\n" + shown(thrown), thrown),
              (one, other) ->
                  one.getMessage().length() > other.getMessage().length() ? other : one);
        }
      }
    } finally {
      worker.shutdownNow();
    }
    System.out.printf("Fuzzed %d inputs from seed %d%n", rounds * TIMES, SEED);
    if (!faults.isEmpty()) {
      AssertionError all = new AssertionError(String.join("\n", faults.keySet()));
      faults.values().forEach(all::addSuppressed);
      throw all;
    }
  }

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> Throwable attempt(ThrowingConsumer<T> check, T input) {
    try {
      check.accept(input);
      return null;
    } catch (Throwable thrown) {
      return thrown;
    }
  }

  private static String place(Throwable thrown) {
    return thrown.getClass().getSimpleName()
        + Stream.of(thrown.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("io.topicwarden."))
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
  }

  private static String shown(Object input) {
    String text = input.toString();
    return text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text;
  }
}

package io.topicwarden.testbed;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;

/** Keeps checked exceptions out of the bed's methods, so that they fit in a lambda. */
public final class Unchecked {
  interface Action {
    void run() throws Exception;
  }

  private Unchecked() {}

  public static <T> T get(Callable<T> call) {
    try {
      return call.call();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    } catch (Exception e) {
      Throwable cause = e instanceof ExecutionException ? e.getCause() : e;
      throw cause instanceof RuntimeException runtime ? runtime : new IllegalStateException(cause);
    }
  }

  static void run(Action action) {
    get(
        () -> {
          action.run();
          return null;
        });
  }
}

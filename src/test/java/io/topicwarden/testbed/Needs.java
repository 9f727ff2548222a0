package io.topicwarden.testbed;

import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** What a test cannot do without. */
public final class Needs {
  private Needs() {}

  /** Skips the test aloud when there is only the mock; in CI, fails it. */
  public static void realApiServer() {
    if (KubeApi.isRealAvailable()) {
      return;
    }
    StackTraceElement caller = new Throwable().getStackTrace()[1];
    String reason = caller + " needs a real API server: see bin/install-test-tools";
    if (!System.getenv().getOrDefault("CI", "").isEmpty()) {
      Assertions.fail(reason);
    }
    System.err.println("SKIPPED: " + reason);
    Assumptions.abort(reason);
  }
}

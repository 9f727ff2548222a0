package io.topicwarden.testbed;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** What a test cannot do without. */
public final class Needs {
  private Needs() {}

  /** Skips the test aloud when there is only the mock; in CI, fails it. */
  public static void realApiServer() {
    need(KubeApi.isRealAvailable(), "a real API server: see bin/install-test-tools");
  }

  /** Likewise for a program, such as helm. */
  public static Path program(String name) {
    Path program = KubeApi.tool(name);
    var lookUp = Command.of(Path.of("sh"), "-c", "command -v \"$0\"", program.toString());
    need(lookUp.run("").exitCode() == 0, name + ": see bin/install-test-tools");
    return program;
  }

  /** Likewise for something that a build with -Dquick leaves out. */
  public static Path built(Path file) {
    need(Files.exists(file), file + ": build without -Dquick");
    return file;
  }

  /** Skips the test on brokers before 4.0, in CI too: it does not apply to them. */
  public static void kafka4(String feature) {
    Assumptions.assumeFalse(KafkaNode.RELEASE.startsWith("3."), feature + " needs Kafka 4");
  }

  private static void need(boolean present, String what) {
    if (present) {
      return;
    }
    String reason = new Throwable().getStackTrace()[2] + " needs " + what;
    if (!System.getenv().getOrDefault("CI", "").isEmpty()) {
      Assertions.fail(reason);
    }
    System.err.println("SKIPPED: " + reason);
    Assumptions.abort(reason);
  }
}

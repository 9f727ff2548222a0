package io.topicwarden.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** A running process that ends with this JVM at the latest. */
public final class Child implements AutoCloseable {
  private final Process process;
  private final Path log;

  Child(Process process, Path log) {
    this.process = process;
    this.log = log;
    Cleanup.atExit(this);
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public String log() {
    return new String(Unchecked.get(() -> Files.readAllBytes(log)), UTF_8);
  }

  /** Waits for a condition. Fails with the end of the log, at once if the process has ended. */
  void await(String what, Callable<Boolean> condition) {
    try {
      Wait.until(what, () -> !process.isAlive() || condition.call());
    } catch (RuntimeException e) {
      throw new IllegalStateException(e.getMessage() + tail(), e);
    }
    if (!process.isAlive()) {
      throw new IllegalStateException(
          "Exit code " + process.exitValue() + " before " + what + tail());
    }
  }

  /** Sends SIGTERM and returns the exit code. */
  public int stop() {
    process.destroy();
    boolean ended = Unchecked.get(() -> process.waitFor(Wait.PATIENCE.toSeconds(), SECONDS));
    close();
    if (!ended) {
      throw new IllegalStateException("SIGTERM did not end the process" + tail());
    }
    return process.exitValue();
  }

  /** Sends SIGKILL and waits for the end. */
  @Override
  public void close() {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    process.destroyForcibly().onExit().join();
    descendants.forEach(ProcessHandle::destroyForcibly);
    Cleanup.forget(this);
  }

  private String tail() {
    String text = log();
    return ". " + log + " ends with:\n" + text.substring(Math.max(0, text.length() - 4000));
  }
}

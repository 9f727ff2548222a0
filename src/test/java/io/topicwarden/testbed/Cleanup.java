package io.topicwarden.testbed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.kafka.common.utils.Utils;

/** Closes what is still open when the JVM exits, newest first. */
final class Cleanup {
  private static final Deque<AutoCloseable> OPEN = new ConcurrentLinkedDeque<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Cleanup::closeAll, "testbed-cleanup"));
  }

  private Cleanup() {}

  static void atExit(AutoCloseable resource) {
    OPEN.push(resource);
  }

  static void forget(AutoCloseable resource) {
    OPEN.remove(resource);
  }

  static Path tempFolder(String name) {
    Path folder = Unchecked.get(() -> Files.createTempDirectory("topicwarden-" + name + "-"));
    atExit(() -> delete(folder));
    return folder;
  }

  static void delete(Path folder) {
    Unchecked.run(() -> Utils.delete(folder.toFile()));
  }

  private static void closeAll() {
    for (AutoCloseable next = OPEN.poll(); next != null; next = OPEN.poll()) {
      Utils.closeQuietly(next, next.toString());
    }
  }
}

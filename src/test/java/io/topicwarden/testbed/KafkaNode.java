package io.topicwarden.testbed;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** One broker or controller: in this JVM, or in its own when {@code kafka.classpath} is set. */
final class KafkaNode {
  private static final String CLASS_PATH = System.getProperty("kafka.classpath", "");
  static final String RELEASE = System.getProperty("kafka.release", "");
  static final boolean IN_PROCESS = CLASS_PATH.isEmpty();

  private final Path folder;
  private final Supplier<Map<String, String>> config;
  private volatile KafkaRaftServer server;
  private volatile Child child;

  KafkaNode(Path folder, Supplier<Map<String, String>> config) {
    this.folder = folder;
    this.config = config;
  }

  /** Wipes its data and makes it a member of this cluster. */
  void format(Uuid clusterId) {
    Cleanup.delete(folder);
    String[] args = {"format", "--cluster-id=" + clusterId, "--config", writeConfig().toString()};
    if (IN_PROCESS) {
      var silent = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
      StorageTool.execute(args, silent);
    } else {
      java("kafka.tools.StorageTool").args(args).run("").orThrow();
    }
  }

  void start() {
    if (isRunning()) {
      return;
    }
    if (IN_PROCESS) {
      server = new KafkaRaftServer(KafkaConfig.fromProps(properties(), false), Time.SYSTEM);
      server.startup();
    } else {
      child = java("kafka.Kafka").args(writeConfig().toString()).start(folder.resolve("log"));
    }
  }

  void await(String what, Callable<Boolean> condition) {
    if (IN_PROCESS) {
      Wait.until(what, condition);
    } else {
      child.await(what, condition);
    }
  }

  /** A run on {@code kafka.release} must not pass on another one. */
  void checkRelease() {
    if (RELEASE.isEmpty()) {
      return;
    }
    String banner = "Kafka version: " + RELEASE + System.lineSeparator();
    if (IN_PROCESS) {
      throw new IllegalStateException("kafka.release needs kafka.classpath");
    }
    child.await("the node logs " + banner, () -> child.log().contains(banner));
  }

  boolean isRunning() {
    return server != null || child != null;
  }

  void stop() {
    if (child != null) {
      child.stop();
    }
    discard();
  }

  /** Ends it the quickest way, when its data no longer matters. */
  void discard() {
    if (child != null) {
      child.close();
      child = null;
    }
    if (server != null) {
      server.shutdown();
      server.awaitShutdown();
      server = null;
    }
  }

  private Properties properties() {
    var properties = new Properties();
    properties.put("log.dirs", folder.resolve("data").toString());
    properties.putAll(config.get());
    return properties;
  }

  private Path writeConfig() {
    Path file = folder.resolve("server.properties");
    Unchecked.run(
        () -> {
          Files.createDirectories(folder);
          try (var out = Files.newOutputStream(file)) {
            properties().store(out, null);
          }
        });
    return file;
  }

  private static Command java(String mainClass) {
    return Command.of(Path.of(System.getProperty("java.home"), "bin", "java"))
        .args(
            System.getProperty("kafka.flags", "-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .split(" ", -1))
        .args("-cp", CLASS_PATH, mainClass);
  }
}

package io.topicwarden.cli;

import io.topicwarden.cli.manifest.Sources;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import picocli.CommandLine.Option;

/** The way to a cluster, in the flags of Kafka's own tools. */
final class KafkaOptions {
  private static final String SERVERS = "bootstrap.servers";

  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      description = "The brokers to start from, separated by commas.")
  private @Nullable String servers;

  @Option(
      names = "--command-config",
      paramLabel = "FILE",
      description = "Kafka client properties, as for kafka-topics: TLS, SASL, time-outs.")
  private @Nullable Path file;

  @Option(
      names = "--command-property",
      paramLabel = "KEY=VALUE",
      description = "One client property, which overrides the file.")
  private Map<String, String> properties = new HashMap<>();

  boolean isGiven() {
    return servers != null || file != null || !properties.isEmpty();
  }

  /** Fails early, before any manifest is read. */
  Map<String, String> clientProperties() {
    Map<String, String> all = file == null ? new HashMap<>() : load(file);
    all.putAll(properties);
    if (servers != null) {
      all.put(SERVERS, servers);
    }
    if (all.getOrDefault(SERVERS, "").isBlank()) {
      throw new UserError("name the cluster with --bootstrap-server HOST:PORT");
    }
    return all;
  }

  private static Map<String, String> load(Path file) {
    Properties read = new Properties();
    try (Reader text = new YamlUnicodeReader(Files.newInputStream(file))) {
      read.load(text);
    } catch (IOException | IllegalArgumentException e) {
      throw new UserError("--command-config " + file + " cannot be read: " + Sources.cause(e));
    }
    Map<String, String> all = new HashMap<>();
    read.forEach((key, value) -> all.put(key.toString(), value.toString()));
    return all;
  }
}

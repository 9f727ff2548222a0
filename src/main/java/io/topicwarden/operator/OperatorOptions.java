package io.topicwarden.operator;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.admission.WebhookOptions;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.Durations;
import io.topicwarden.operator.connection.Shard;
import io.topicwarden.operator.telemetry.JsonLogs;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The operator's flags. */
public final class OperatorOptions {
  private static volatile OperatorOptions current = new OperatorOptions();

  @Option(
      names = "--http",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "Where to serve health checks and metrics (default: 127.0.0.1:8080).")
  URI http = new Address().convert("127.0.0.1:8080");

  @Option(
      names = "--scan-interval",
      paramLabel = "DURATION",
      converter = Interval.class,
      description = "How often to look for drift (default: 10s).")
  Duration scanInterval = Duration.ofSeconds(10);

  @Option(
      names = "--leader-elect",
      description = "Work only while holding a Lease, so that other replicas can stand by.")
  boolean leaderElect;

  @Option(
      names = "--lease",
      paramLabel = "NAME",
      description =
          "The Lease, in the operator's namespace (default: topicwarden, and a suffix for each"
              + " connection selector).")
  @Nullable String lease;

  @Option(
      names = "--connection-selector",
      paramLabel = "SELECTOR",
      converter = Labels.class,
      description =
          "Work only on the KafkaConnections with these labels, such as shard=a, and on their"
              + " topics (default: all).")
  Shard shard = Shard.ALL;

  @Option(names = "--log-format", paramLabel = "text|json", description = "Default: text.")
  LogFormat logFormat = LogFormat.text;

  @Option(
      names = "--webhook",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "Serve the validating webhook here, over TLS (default: off).")
  @Nullable URI webhook;

  @Mixin final WebhookOptions webhookOptions = new WebhookOptions();

  /** As users write them. */
  enum LogFormat {
    text,
    json
  }

  String lease() {
    return requireNonNullElse(lease, shard.defaultLease());
  }

  /** Hands the flags to Quarkus, which builds the application itself. */
  public void publish() {
    current = this;
    if (logFormat == LogFormat.json) {
      JsonLogs.install();
    }
    // No log line shows it, and the SDK would fill it in for every event.
    System.setProperty("JAVA_OPERATOR_SDK_USE_MDC", "false");
    System.setProperty("quarkus.http.host", http.getHost());
    System.setProperty("quarkus.http.port", Integer.toString(http.getPort()));
  }

  static OperatorOptions current() {
    return current;
  }

  static final class Address implements ITypeConverter<URI> {
    @Override
    public URI convert(String text) {
      URI address = URI.create("//" + (text.startsWith(":") ? "0.0.0.0" : "") + text);
      if (address.getHost() == null || address.getPort() < 0 || address.getPort() > 65_535) {
        throw new TypeConversionException("expected HOST:PORT, such as 127.0.0.1:8080");
      }
      return address;
    }
  }

  static final class Labels implements ITypeConverter<Shard> {
    @Override
    public Shard convert(String text) {
      try {
        return Shard.parse(text);
      } catch (BadValue e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  static final class Interval implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        long millis = Durations.parse(text, Durations.SECOND);
        if (millis < 100) {
          throw new TypeConversionException("the shortest interval is 100ms");
        }
        return Duration.ofMillis(millis);
      } catch (BadValue e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}

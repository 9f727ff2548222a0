package io.topicwarden.operator;

import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.Durations;
import java.net.URI;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The operator's flags. */
public final class OperatorOptions {
  private static volatile OperatorOptions current = new OperatorOptions();

  @Option(
      names = "--http",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "Where to serve health checks (default: 127.0.0.1:8080).")
  URI http = new Address().convert("127.0.0.1:8080");

  @Option(
      names = "--scan-interval",
      paramLabel = "DURATION",
      converter = Interval.class,
      description = "How often to look for drift (default: 10s).")
  Duration scanInterval = Duration.ofSeconds(10);

  /** Hands the flags to Quarkus, which builds the application itself. */
  public void publish() {
    current = this;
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

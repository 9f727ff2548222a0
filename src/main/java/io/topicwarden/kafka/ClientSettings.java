package io.topicwarden.kafka;

import static java.util.Objects.requireNonNull;

import io.topicwarden.core.topic.Text;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.utils.Utils;

/** What Kafka's client would refuse, found without making one. */
public final class ClientSettings {
  private ClientSettings() {}

  /** An address with a user is not shown: it may hold a password. */
  public static Optional<String> flawOfAddress(String address) {
    try {
      Integer port = Utils.getPort(address);
      String host = Utils.getHost(address);
      if (host != null && !host.isEmpty() && port != null && port > 0 && port <= 0xffff) {
        return Optional.empty();
      }
    } catch (NumberFormatException e) {
      // Refused below.
    }
    String shown = address.contains("@") ? "an address with a user" : Text.quote(address);
    return Optional.of(shown + " is not host:port; separate addresses by commas");
  }

  /** For a key that the client has. One whose value is a class would load it. */
  public static Optional<String> flawOfValue(String key, String value) {
    ConfigDef.ConfigKey known = requireNonNull(ConsumerConfig.configDef().configKeys().get(key));
    try {
      new ConfigDef().define(known).parse(Map.of(key, value));
      return Optional.empty();
    } catch (ConfigException e) {
      return Optional.of(Text.oneLine(String.valueOf(e.getMessage()), 500));
    }
  }
}

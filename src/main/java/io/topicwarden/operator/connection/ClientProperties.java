package io.topicwarden.operator.connection;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.topicwarden.api.KafkaConnectionSpec;
import io.topicwarden.api.Sasl;
import io.topicwarden.api.Tls;
import io.topicwarden.core.topic.Text;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a spec and its Secrets into Kafka's client properties. */
final class ClientProperties {
  /** No class name, file path, JAAS text or config provider: those read files or run code. */
  static final List<String> ALLOWED =
      List.of(
          "client.dns.lookup",
          "client.id",
          "client.rack",
          "connections.max.idle.ms",
          "default.api.timeout.ms",
          "metadata.max.age.ms",
          "metadata.recovery.strategy",
          "receive.buffer.bytes",
          "reconnect.backoff.max.ms",
          "reconnect.backoff.ms",
          "request.timeout.ms",
          "retry.backoff.max.ms",
          "retry.backoff.ms",
          "sasl.login.connect.timeout.ms",
          "sasl.login.read.timeout.ms",
          "sasl.oauthbearer.header.urlencode",
          "sasl.oauthbearer.scope.claim.name",
          "sasl.oauthbearer.sub.claim.name",
          "send.buffer.bytes",
          "socket.connection.setup.timeout.max.ms",
          "socket.connection.setup.timeout.ms",
          "ssl.cipher.suites",
          "ssl.enabled.protocols",
          "ssl.endpoint.identification.algorithm",
          "ssl.protocol");

  private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");
  private static final Pattern PLAIN_VALUE = Pattern.compile("[\\w.,:=@/ -]{0,2048}");
  private static final Pattern WHOLE_EXPONENT =
      Pattern.compile("\\d+(\\.\\d+)?[eE]\\+?\\d{1,2}|\\d+\\.0");

  private ClientProperties() {}

  static Map<String, String> of(KafkaConnectionSpec spec, SecretData.Source secrets)
      throws Unusable {
    Map<String, String> further = further(spec.config == null ? Map.of() : spec.config);
    Map<String, String> properties = new HashMap<>();
    Sasl sasl = spec.sasl;
    boolean encrypted =
        spec.tls != null || (sasl != null && Login.MSK_IAM.equals(sasl.mechanism()));
    properties.put("bootstrap.servers", addresses(spec.bootstrapServers));
    properties.put(
        "security.protocol", (sasl == null ? "" : "SASL_") + (encrypted ? "SSL" : "PLAINTEXT"));
    if (sasl != null) {
      properties.putAll(Login.properties(sasl, secrets));
    }
    if (spec.tls != null) {
      properties.putAll(trust("spec.tls.ca", spec.tls.ca(), secrets));
      properties.putAll(identity(spec.tls.clientCertificate(), secrets));
    }
    properties.putAll(further);
    return properties;
  }

  /** Kafka refuses a last comma, and a list that YAML has folded or kept on several lines. */
  private static String addresses(String written) {
    return SEPARATOR
        .splitAsStream(written)
        .filter(address -> !address.isEmpty())
        .distinct()
        .collect(joining(","));
  }

  static Map<String, String> trust(
      String field, Tls.@Nullable Authority ca, SecretData.Source secrets) throws Unusable {
    if (ca == null) {
      return Map.of();
    }
    SecretData secret = secrets.get(field, String.valueOf(ca.secretName()));
    StringBuilder pem = new StringBuilder(Pem.certificates(secret, secret.key(ca.key(), "ca.crt")));
    for (String key : secret.keys()) {
      // While Strimzi replaces an authority, brokers still show certificates from the former one.
      if (ca.key() == null && key.startsWith("ca-") && key.endsWith(".crt")) {
        pem.append(Pem.certificates(secret, key));
      }
    }
    return Map.of("ssl.truststore.type", "PEM", "ssl.truststore.certificates", pem.toString());
  }

  private static Map<String, String> identity(
      Tls.@Nullable ClientCertificate client, SecretData.Source secrets) throws Unusable {
    if (client == null) {
      return Map.of();
    }
    SecretData secret =
        secrets.get("spec.tls.clientCertificate", String.valueOf(client.secretName()));
    String chain = secret.key(client.certificateKey(), "tls.crt", "user.crt");
    String key = secret.key(client.privateKeyKey(), "tls.key", "user.key");
    return Map.of(
        "ssl.keystore.type", "PEM",
        "ssl.keystore.certificate.chain", Pem.certificates(secret, chain),
        "ssl.keystore.key", Pem.privateKey(secret, key, chain));
  }

  /** A refused value is never shown: it may be a password in the wrong place. */
  private static Map<String, String> further(Map<String, Object> config) throws Unusable {
    List<String> refused =
        config.keySet().stream()
            .filter(key -> !ALLOWED.contains(key))
            .sorted()
            .map(Text::quote)
            .toList();
    if (!refused.isEmpty()) {
      throw Unusable.spec(
          "spec.config",
          "%s may not be set. Use spec.tls and spec.sasl for security; the keys allowed here are %s"
              .formatted(Text.some(refused, 5), String.join(", ", ALLOWED)));
    }
    Map<String, String> settings = new HashMap<>();
    for (var entry : new TreeMap<>(config).entrySet()) {
      String value = requireNonNullElse(entry.getValue(), "").toString().strip();
      if (value.length() < 32 && WHOLE_EXPONENT.matcher(value).matches()) {
        // Helm writes large numbers so.
        value = new BigDecimal(value).stripTrailingZeros().toPlainString();
      }
      if (!PLAIN_VALUE.matcher(value).matches()) {
        throw Unusable.spec(
            "spec.config[" + entry.getKey() + "]",
            "write a number or plain text, with commas for a list; variables are not expanded");
      }
      settings.put(entry.getKey(), value);
    }
    return settings;
  }
}

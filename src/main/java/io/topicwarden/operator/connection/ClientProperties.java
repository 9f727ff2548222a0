package io.topicwarden.operator.connection;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.api.KafkaConnectionSpec;
import io.topicwarden.api.Sasl;
import io.topicwarden.api.Tls;
import io.topicwarden.core.topic.Problem;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a spec and its Secrets into Kafka's client properties. */
final class ClientProperties {
  private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");
  private static final Pattern WHOLE_EXPONENT =
      Pattern.compile("\\d+(\\.\\d+)?[eE]\\+?\\d{1,2}|\\d+\\.0");

  private ClientProperties() {}

  static Map<String, String> of(KafkaConnectionSpec spec, SecretData.Source secrets)
      throws Unusable {
    List<Problem> problems = ConnectionRules.check(spec);
    if (!problems.isEmpty()) {
      throw Unusable.spec(problems);
    }
    Map<String, String> properties = new HashMap<>();
    Sasl sasl = spec.sasl;
    boolean encrypted =
        spec.tls != null || (sasl != null && Login.MSK_IAM.equals(sasl.mechanism()));
    properties.put("bootstrap.servers", String.join(",", addresses(spec)));
    properties.put(
        "security.protocol", (sasl == null ? "" : "SASL_") + (encrypted ? "SSL" : "PLAINTEXT"));
    if (sasl != null) {
      properties.putAll(Login.properties(sasl, secrets));
    }
    if (spec.tls != null) {
      properties.putAll(trust("spec.tls.ca", spec.tls.ca(), secrets));
      properties.putAll(identity(spec.tls.clientCertificate(), secrets));
    }
    properties.putAll(further(spec));
    return properties;
  }

  /** Kafka refuses a last comma, and a list that YAML has folded or kept on several lines. */
  static List<String> addresses(KafkaConnectionSpec spec) {
    return SEPARATOR
        .splitAsStream(spec.bootstrapServers)
        .filter(address -> !address.isEmpty())
        .distinct()
        .toList();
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

  /** The spec's {@code config}, as text. */
  static Map<String, String> further(KafkaConnectionSpec spec) {
    Map<String, String> settings = new TreeMap<>();
    requireNonNullElse(spec.config, Map.<String, Object>of())
        .forEach((key, value) -> settings.put(key, text(value)));
    return settings;
  }

  /** Helm writes a large number with an exponent. */
  private static String text(@Nullable Object written) {
    String value = requireNonNullElse(written, "").toString().strip();
    return value.length() < 32 && WHOLE_EXPONENT.matcher(value).matches()
        ? new BigDecimal(value).stripTrailingZeros().toPlainString()
        : value;
  }
}

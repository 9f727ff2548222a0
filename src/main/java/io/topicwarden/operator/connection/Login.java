package io.topicwarden.operator.connection;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.topicwarden.api.Sasl;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The client properties of each SASL mechanism, for a spec that has passed {@link ConnectionRules}.
 */
final class Login {
  static final String MSK_IAM = "AWS_MSK_IAM";
  static final String OAUTH = "OAUTHBEARER";

  private static final String FIELD = "spec.sasl";
  private static final String JAAS = "sasl.jaas.config";
  private static final String KAFKA = "org.apache.kafka.common.security.";
  private static final Pattern JAAS_USER = Pattern.compile("\\busername=\"([^\"\\\\]+)\"");

  private record Credentials(String user, String password) {
    @Override
    public String toString() {
      return "credentials";
    }
  }

  private Login() {}

  static Map<String, String> properties(Sasl sasl, SecretData.Source secrets) throws Unusable {
    String mechanism = String.valueOf(sasl.mechanism());
    Map<String, String> properties =
        new HashMap<>(
            switch (mechanism) {
              case "PLAIN" -> password("plain.PlainLoginModule", credentials(sasl, secrets));
              case OAUTH -> oauth(sasl, secrets);
              case MSK_IAM -> iam(sasl);
              default -> password("scram.ScramLoginModule", credentials(sasl, secrets));
            });
    properties.put("sasl.mechanism", mechanism);
    return properties;
  }

  private static Map<String, String> password(String module, Credentials login) {
    return Map.of(
        JAAS, jaas(KAFKA + module, Map.of("username", login.user, "password", login.password)));
  }

  private static Map<String, String> oauth(Sasl sasl, SecretData.Source secrets) throws Unusable {
    Sasl.OAuth oauth = requireNonNull(sasl.oauth());
    Map<String, String> properties = new HashMap<>();
    properties.put("sasl.oauthbearer.token.endpoint.url", tokenUrl(oauth));
    Map<String, String> options = new HashMap<>();
    extensions(oauth).forEach((name, value) -> options.put("extension_" + name, value));
    options.putAll(ClientProperties.trust(FIELD + ".oauth.ca", oauth.ca(), secrets));
    Credentials client = credentials(sasl, secrets);
    properties.put(JAAS, jaas(KAFKA + "oauthbearer.OAuthBearerLoginModule", options));
    properties.put(
        "sasl.login.callback.handler.class", KAFKA + "oauthbearer.OAuthBearerLoginCallbackHandler");
    properties.put("sasl.oauthbearer.client.credentials.client.id", client.user);
    properties.put("sasl.oauthbearer.client.credentials.client.secret", client.password);
    // RFC 6749 asks for this encoding, which Kafka leaves out by default.
    properties.put("sasl.oauthbearer.header.urlencode", "true");
    // Kafka would wait for ever, and it makes all logins of a process wait for each other.
    properties.put("sasl.login.connect.timeout.ms", "5000");
    properties.put("sasl.login.read.timeout.ms", "5000");
    properties.put("sasl.login.retry.backoff.max.ms", "500");
    if (oauth.scope() != null && !oauth.scope().isBlank()) {
      properties.put("sasl.oauthbearer.scope", oauth.scope());
    }
    return properties;
  }

  static String tokenUrl(Sasl.OAuth oauth) {
    return String.valueOf(oauth.tokenUrl()).strip();
  }

  static Map<String, String> extensions(Sasl.OAuth oauth) {
    return requireNonNullElse(oauth.extensions(), Map.of());
  }

  private static Map<String, String> iam(Sasl sasl) {
    Map<String, String> options = new HashMap<>();
    Sasl.Aws aws = sasl.aws();
    if (aws != null) {
      options.put("awsRoleArn", String.valueOf(aws.roleArn()));
      options.put("awsRoleSessionName", "topicwarden");
      if (aws.stsRegion() != null) {
        options.put("awsStsRegion", aws.stsRegion());
      }
    }
    // By name, so that the AWS SDK is loaded only where it is used.
    return Map.of(
        JAAS,
        jaas("software.amazon.msk.auth.iam.IAMLoginModule", options),
        "sasl.client.callback.handler.class",
        "software.amazon.msk.auth.iam.IAMClientCallbackHandler");
  }

  private static Credentials credentials(Sasl sasl, SecretData.Source secrets) throws Unusable {
    SecretData secret = secrets.get(FIELD, requireNonNull(sasl.secretName()));
    String password = secret.text(secret.key(sasl.passwordKey(), "password", "clientSecret"));
    if (sasl.username() != null) {
      return new Credentials(sasl.username(), password);
    }
    String key = secret.key(sasl.usernameKey(), "username", "clientId", JAAS);
    if (!key.equals(JAAS)) {
      return new Credentials(secret.text(key), password);
    }
    // Strimzi gives the user nowhere else. The line itself could name any class, so it is not used.
    Matcher user = JAAS_USER.matcher(secret.text(key));
    if (!user.find()) {
      throw secret.problem(key, "names no user; set spec.sasl.username");
    }
    return new Credentials(user.group(1), password);
  }

  private static String jaas(String module, Map<String, String> options) {
    return new TreeMap<>(options)
        .entrySet().stream()
            .map(option -> " " + option.getKey() + "=" + quoted(option.getValue()))
            .collect(joining("", module + " required", ";"));
  }

  /** Kafka reads the line with a StreamTokenizer, where a quote or a line break ends a value. */
  private static String quoted(String value) {
    return '"'
        + value
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + '"';
  }
}

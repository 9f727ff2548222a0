package io.topicwarden.operator.connection;

import io.topicwarden.api.KafkaConnectionSpec;
import io.topicwarden.api.Sasl;
import io.topicwarden.api.Tls;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.ClientSettings;
import io.topicwarden.kafka.KafkaCluster;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that is wrong with a connection's spec, as far as can be told without its Secrets or its
 * cluster. The value of a key that is not allowed is never shown: it may be a password.
 */
public final class ConnectionRules {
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

  private static final List<String> WITH_SECRET =
      List.of("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", Login.OAUTH);
  private static final Pattern PLAIN_VALUE = Pattern.compile("[\\w.,:=@/ -]{0,2048}");
  private static final Pattern SECRET_NAME =
      Pattern.compile("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?");
  private static final Pattern EXTENSION_NAME = Pattern.compile("[A-Za-z]{1,100}");
  private static final Pattern EXTENSION_VALUE = Pattern.compile("[ -~]{1,2048}");

  private final List<Problem> problems = new ArrayList<>();

  private ConnectionRules() {}

  public static List<Problem> check(KafkaConnectionSpec spec) {
    ConnectionRules rules = new ConnectionRules();
    ClientProperties.addresses(spec).stream()
        .flatMap(address -> ClientSettings.flawOfAddress(address).stream())
        .findFirst()
        .ifPresent(flaw -> rules.refuse("spec.bootstrapServers", flaw));
    rules.config(ClientProperties.further(spec));
    if (spec.tls != null) {
      rules.tls(spec.tls);
    }
    if (spec.sasl != null) {
      rules.sasl(spec.sasl);
    }
    return rules.problems;
  }

  private void config(Map<String, String> config) {
    List<String> refused = new ArrayList<>();
    config.forEach(
        (key, value) -> {
          String field = "spec.config[" + key + "]";
          if (!ALLOWED.contains(key)) {
            refused.add(Text.quote(key));
          } else if (!PLAIN_VALUE.matcher(value).matches()) {
            refuse(
                field,
                "write a number or plain text, with commas for a list; variables are not expanded");
          } else {
            ClientSettings.flawOfValue(key, value).ifPresent(flaw -> refuse(field, flaw));
          }
        });
    if (!refused.isEmpty()) {
      refuse(
          "spec.config",
          "%s may not be set. Use spec.tls and spec.sasl for security; the keys allowed here are %s"
              .formatted(Text.some(refused, 5), String.join(", ", ALLOWED)));
    }
  }

  private void tls(Tls tls) {
    if (tls.ca() != null) {
      secretName("spec.tls.ca", tls.ca().secretName());
    }
    if (tls.clientCertificate() != null) {
      secretName("spec.tls.clientCertificate", tls.clientCertificate().secretName());
    }
  }

  private void sasl(Sasl sasl) {
    String mechanism = String.valueOf(sasl.mechanism());
    if (mechanism.equals(Login.MSK_IAM)) {
      if (sasl.secretName() != null || sasl.username() != null) {
        refuse(
            "spec.sasl",
            mechanism + " logs in as the operator's pod; remove secretName and username");
      }
    } else if (!WITH_SECRET.contains(mechanism)) {
      refuse("spec.sasl.mechanism", Text.quote(mechanism) + " is not supported");
      return;
    } else if (sasl.secretName() == null) {
      refuse("spec.sasl.secretName", mechanism + " needs a Secret with the password");
    }
    secretName("spec.sasl", sasl.secretName());
    if (sasl.username() != null && sasl.usernameKey() != null) {
      refuse("spec.sasl", "set username or usernameKey, not both");
    }
    if (sasl.aws() != null && !mechanism.equals(Login.MSK_IAM)) {
      refuse("spec.sasl.aws", "it is only for the mechanism " + Login.MSK_IAM);
    }
    if (mechanism.equals(Login.OAUTH)) {
      oauth(sasl.oauth());
    } else if (sasl.oauth() != null) {
      refuse("spec.sasl.oauth", "it is only for the mechanism " + Login.OAUTH);
    }
  }

  private void oauth(Sasl.@Nullable OAuth oauth) {
    if (oauth == null) {
      refuse("spec.sasl.oauth.tokenUrl", Login.OAUTH + " needs it");
      return;
    }
    if (!isWebAddress(Login.tokenUrl(oauth))) {
      refuse(
          "spec.sasl.oauth.tokenUrl",
          "write an https:// or http:// URL with a host, and with no user, comma or space");
    }
    Login.extensions(oauth)
        .forEach(
            (name, value) -> {
              if (!EXTENSION_NAME.matcher(name).matches()
                  || name.equals("auth")
                  || !EXTENSION_VALUE.matcher(value).matches()) {
                refuse(
                    "spec.sasl.oauth.extensions",
                    Text.quote(name)
                        + " is refused: a name is letters only and not 'auth', and a value is"
                        + " printable ASCII");
              }
            });
    if (oauth.ca() != null) {
      secretName("spec.sasl.oauth.ca", oauth.ca().secretName());
    }
  }

  /** Kafka would read a file: URL from the operator's disk, and send it to the broker. */
  private static boolean isWebAddress(String url) {
    try {
      URI uri = new URI(url);
      return KafkaCluster.isTokenUrl(url) && uri.getHost() != null && uri.getUserInfo() == null;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private void secretName(String parent, @Nullable String name) {
    if (name != null && !SECRET_NAME.matcher(name).matches()) {
      refuse(
          parent + ".secretName",
          "this is no Secret's name; give the name alone, of one in the operator's namespace");
    }
  }

  private void refuse(String field, String message) {
    problems.add(new Problem(field, message));
  }
}

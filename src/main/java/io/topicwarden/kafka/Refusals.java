package io.topicwarden.kafka;

import static java.util.stream.Collectors.joining;

import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.KafkaFailure.Fault;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.IllegalSaslStateException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.UnsupportedSaslMechanismException;

/**
 * Failed logins and handshakes, in words of our own. What a server or a parser says of them may
 * quote a password or a token, and often has an id that would rewrite a status at each attempt.
 */
final class Refusals {
  private static final Pattern HTTP_STATUS = Pattern.compile("response code (\\d{3})");
  private static final Pattern OFFERED =
      Pattern.compile("enabled mechanisms are \\[([\\w, -]{1,200})]");
  private static final String UNTRUSTED = "PKIX path";

  private Refusals() {}

  static KafkaFailure of(AuthenticationException thrown) {
    if (thrown instanceof SslAuthenticationException) {
      return ofHandshake(thrown).orElseGet(() -> tls("the TLS handshake fails"));
    } else if (thrown instanceof UnsupportedSaslMechanismException) {
      Matcher offered = OFFERED.matcher(String.valueOf(thrown.getMessage()));
      return login(
          "the listener does not offer this SASL mechanism"
              + (offered.find() ? "; it has " + offered.group(1) : ""));
    } else if (thrown instanceof IllegalSaslStateException) {
      return KafkaFailure.connecting(
          Fault.LISTENER, "the listener takes no SASL login, and one is set up");
    }
    return login("Kafka refuses the login: the user name, password or token is wrong");
  }

  /** Empty where the other side has only hung up, or does not speak TLS. */
  static Optional<KafkaFailure> ofHandshake(Throwable thrown) {
    String text = messages(thrown);
    if (has(thrown, CertificateExpiredException.class)
        || has(thrown, CertificateNotYetValidException.class)) {
      return Optional.of(tls("the broker's certificate has expired or is not valid yet"));
    } else if (text.contains("No subject alternative") || text.contains("No name matching")) {
      return Optional.of(tls("the broker's certificate is not for the host name that is dialled"));
    } else if (has(thrown, CertificateException.class)) {
      return Optional.of(
          tls(
              "the broker's certificate is not trusted: none of the trusted authorities has signed"
                  + " it"));
    }
    return text.contains("fatal alert") ? Optional.of(byServer()) : Optional.empty();
  }

  static KafkaFailure byServer() {
    return tls(
        "the broker ends the TLS handshake: it wants a valid client certificate from an authority"
            + " that it trusts, or another protocol or cipher");
  }

  /** Why a client could not be made. It fetches its first OAuth token then. */
  static KafkaFailure ofOpening(RuntimeException thrown) {
    String text = messages(thrown);
    if (has(thrown, LoginException.class)) {
      Matcher status = HTTP_STATUS.matcher(text);
      if (status.find()) {
        return login(
            "the token endpoint answers HTTP %s; check its URL, the client id, the secret and the scope"
                .formatted(status.group(1)));
      } else if (text.contains(UNTRUSTED) || text.contains("SSLHandshakeException")) {
        return tls("the token endpoint's certificate is not trusted");
      }
      return login(
          text.contains("java.net.")
              ? "the token endpoint does not answer"
              : "the login yields no credentials; an OAuth token must be a JWT with a subject and"
                  + " an expiry");
    }
    List<Throwable> chain = chain(thrown);
    Throwable cause =
        chain.stream()
            .filter(ConfigException.class::isInstance)
            .findFirst()
            .orElse(chain.get(chain.size() - 1));
    String message = String.valueOf(cause.getMessage());
    if (message.contains("No resolvable bootstrap")) {
      return KafkaFailure.connecting(
          Fault.UNREACHABLE, "Kafka did not answer: no bootstrap host name resolves");
    }
    boolean mayQuoteJaas =
        !(cause instanceof KafkaException)
            && (message.contains("JAAS") || message.contains("control flag"));
    return KafkaFailure.connecting(
        Fault.SETTINGS,
        "client settings: "
            + (mayQuoteJaas
                ? "the JAAS line is missing or malformed"
                : Text.oneLine(message, 500)));
  }

  private static KafkaFailure tls(String message) {
    return KafkaFailure.connecting(Fault.TLS, message);
  }

  private static KafkaFailure login(String message) {
    return KafkaFailure.connecting(Fault.LOGIN, message);
  }

  private static boolean has(Throwable thrown, Class<?> kind) {
    return chain(thrown).stream().anyMatch(kind::isInstance);
  }

  private static String messages(Throwable thrown) {
    return chain(thrown).stream().map(Throwable::toString).collect(joining("\n"));
  }

  private static List<Throwable> chain(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(20).toList();
  }
}

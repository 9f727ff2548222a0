package io.topicwarden.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchRuntimeException;

import io.topicwarden.kafka.KafkaFailure.Fault;
import io.topicwarden.testbed.Loopback;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is said of an address where no broker is. */
class KnockTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1",
        "127.0.0.1:",
        ":1",
        "127.0.0.1:65536",
        "127.0.0.1:99999999999",
        "127.0.0.1:1 127.0.0.1:2",
        "127.0.0.1:1;127.0.0.1:2",
        "me:hush@127.0.0.1:1"
      })
  void aMalformedAddressIsRefusedBeforeAnyLookUp(String bootstrap) {
    fails(unresolved(bootstrap), Fault.SETTINGS, "is not host:port");
  }

  @Test
  void aNameThatDoesNotResolveIsAnOutage() {
    fails(
        unresolved("localhost:1"),
        Fault.UNREACHABLE,
        "localhost:1 has a host name that does not resolve");
  }

  @Test
  void eachClosedPortIsListed() {
    String first = Loopback.address(Loopback.freePort());
    String second = Loopback.address(Loopback.freePort());

    fails(
        knock(first + ", " + second, InetAddress::getAllByName),
        Fault.UNREACHABLE,
        first + " refuses connections, " + second + " refuses connections");
  }

  @Test
  void aWebServerIsNotTakenForABroker() throws Exception {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var served =
          new FutureTask<>(
              () -> {
                try (Socket client = server.accept()) {
                  client
                      .getOutputStream()
                      .write(
                          "HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
                  return client.getInputStream().read();
                }
              });
      new Thread(served).start();

      fails(
          knock(Loopback.address(server.getLocalPort()), InetAddress::getAllByName),
          Fault.LISTENER,
          "not as Kafka does");
    }
  }

  @Test
  void whatAServerSaysOfALoginIsNotRepeated() {
    KafkaFailure failure =
        KafkaFailure.of(new SaslAuthenticationException("[request 17] hush is wrong"), "");

    assertThat(failure.fault()).isEqualTo(Fault.LOGIN);
    assertThat(failure.getMessage()).doesNotContain("hush", "17");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.B required password=\"x\"hush\";", "a.B hush;"})
  void aMalformedJaasLineIsNotQuoted(String line) {
    var settings = Map.of("sasl.jaas.config", new Password(line));
    RuntimeException thrown = catchRuntimeException(() -> JaasContext.loadClientContext(settings));

    assertThat(thrown).hasMessageContaining("hush");
    assertThat(Refusals.ofOpening(thrown).getMessage())
        .contains("JAAS line")
        .doesNotContain("hush");
  }

  private static void fails(Knock knock, Fault fault, String message) {
    assertThatThrownBy(knock::requireBroker)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hush")
        .isInstanceOfSatisfying(
            KafkaFailure.class, failure -> assertThat(failure.fault()).isEqualTo(fault));
  }

  private static Knock unresolved(String bootstrap) {
    return knock(
        bootstrap,
        host -> {
          throw new UnknownHostException(host);
        });
  }

  private static Knock knock(String bootstrap, Knock.Resolver resolver) {
    return new Knock(new AdminClientConfig(Map.of("bootstrap.servers", bootstrap)), resolver);
  }
}

package io.topicwarden.kafka;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.KafkaFailure.Fault;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.network.ConnectionMode;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.apache.kafka.common.security.ssl.SslFactory;
import org.apache.kafka.common.utils.Utils;

/**
 * Finds out what listens at the bootstrap addresses. Kafka's client reports most faults there as a
 * time-out, and it takes the answer of a TLS or HTTP port for the size of a buffer to allocate.
 */
final class Knock {
  private static final int TIMEOUT_MILLIS = 5000;
  private static final int CORRELATION_ID = 0x746f7077;
  private static final int TLS_ALERT = 0x15;

  /** Beyond this many, the addresses are left to the client. */
  private static final int MOST_ADDRESSES = 32;

  interface Resolver {
    InetAddress[] resolve(String host) throws UnknownHostException;
  }

  private enum Answer {
    KAFKA,
    KAFKA_WITH_SASL,
    TLS,
    OTHER
  }

  private final AdminClientConfig config;
  private final Resolver resolver;
  private final boolean encrypted;
  private final boolean logsIn;

  Knock(AdminClientConfig config, Resolver resolver) {
    this.config = config;
    this.resolver = resolver;
    String protocol =
        config.getString(AdminClientConfig.SECURITY_PROTOCOL_CONFIG).toUpperCase(Locale.ROOT);
    encrypted = protocol.endsWith("SSL");
    logsIn = protocol.startsWith("SASL");
  }

  /** Passes if a broker answers, and nothing answers that would harm a client. */
  void requireBroker() throws KafkaFailure {
    knock(false);
  }

  /** Why calls time out. */
  KafkaFailure explainSilence() {
    try {
      knock(!logsIn);
    } catch (KafkaFailure e) {
      return e;
    }
    return KafkaFailure.connecting(
        Fault.UNREACHABLE,
        "Kafka did not answer in time, although a bootstrap server is up; can the addresses that"
            + " the brokers advertise be reached?");
  }

  private void knock(boolean askForSasl) throws KafkaFailure {
    List<String> addresses = config.getList(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG);
    for (String address : addresses) {
      Optional<String> flaw = ClientSettings.flawOfAddress(address);
      if (flaw.isPresent()) {
        throw KafkaFailure.connecting(Fault.SETTINGS, "bootstrap servers: " + flaw.get());
      }
    }
    try (SslFactory tls = new SslFactory(ConnectionMode.CLIENT)) {
      if (encrypted) {
        tls.configure(config.values());
        if (!(tls.sslEngineFactory() instanceof DefaultSslEngineFactory)) {
          return;
        }
      }
      List<CompletableFuture<Optional<KafkaFailure>>> knocks =
          addresses.stream()
              .limit(MOST_ADDRESSES)
              .map(
                  address ->
                      CompletableFuture.supplyAsync(
                          () -> fault(address, tls, askForSasl), Knock::inBackground))
              .toList();
      List<KafkaFailure> faults = new ArrayList<>();
      for (var knock : knocks) {
        KafkaFailure.await(knock, "").ifPresent(faults::add);
      }
      boolean allFail = !faults.isEmpty() && faults.size() == addresses.size();
      for (KafkaFailure fault : faults) {
        if (fault.fault() == Fault.LISTENER || (allFail && fault.fault() != Fault.UNREACHABLE)) {
          throw fault;
        }
      }
      if (allFail) {
        List<String> causes = faults.stream().map(KafkaFailure::getMessage).toList();
        throw KafkaFailure.connecting(
            Fault.UNREACHABLE, "Kafka did not answer: " + Text.some(causes, 3));
      }
    }
  }

  private Optional<KafkaFailure> fault(String address, SslFactory tls, boolean askForSasl) {
    Optional<KafkaFailure> fault = Optional.empty();
    try {
      for (InetAddress ip : resolver.resolve(Utils.getHost(address))) {
        fault = fault(address, new InetSocketAddress(ip, Utils.getPort(address)), tls, askForSasl);
        if (fault.filter(found -> found.fault() == Fault.UNREACHABLE).isEmpty()) {
          break;
        }
      }
      return fault;
    } catch (UnknownHostException e) {
      return found(Fault.UNREACHABLE, address, "has a host name that does not resolve");
    }
  }

  private Optional<KafkaFailure> fault(
      String address, InetSocketAddress target, SslFactory tls, boolean askForSasl) {
    try (Socket plain = connect(target);
        Socket socket = encrypted ? secure(plain, Utils.getHost(address), tls) : plain) {
      return switch (ask(socket, askForSasl)) {
        case KAFKA -> Optional.empty();
        case KAFKA_WITH_SASL ->
            found(Fault.LISTENER, address, "wants a SASL login, and none is set up");
        case TLS -> found(Fault.LISTENER, address, "speaks TLS, and TLS is not set up");
        case OTHER ->
            found(Fault.LISTENER, address, "answers, but not as Kafka does; is it the right port?");
      };
    } catch (ConnectException e) {
      return found(Fault.UNREACHABLE, address, "refuses connections");
    } catch (IOException e) {
      Optional<KafkaFailure> handshake =
          e instanceof SSLException ? Refusals.ofHandshake(e) : Optional.empty();
      if (handshake.isPresent()) {
        return handshake;
      } else if (encrypted && !(e instanceof SocketTimeoutException)) {
        try (Socket plain = connect(target)) {
          if (ask(plain, false) != Answer.TLS) {
            return found(Fault.LISTENER, address, "does not speak TLS, and TLS is set up");
          }
          // A server that refuses a client may hang up before its alert is read.
          return Optional.of(Refusals.byServer());
        } catch (IOException alsoInPlain) {
          // It hangs up on everything.
        }
      }
      return found(Fault.UNREACHABLE, address, "is silent or hangs up");
    }
  }

  private static Socket connect(InetSocketAddress target) throws IOException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.connect(target, TIMEOUT_MILLIS);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.setTcpNoDelay(true);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  private static Socket secure(Socket plain, String host, SslFactory tls) throws IOException {
    var engines = (DefaultSslEngineFactory) tls.sslEngineFactory();
    SSLParameters asTheClient = tls.createSslEngine(host, plain.getPort()).getSSLParameters();
    var socket =
        (SSLSocket)
            engines
                .sslContext()
                .getSocketFactory()
                .createSocket(plain, host, plain.getPort(), true);
    socket.setSSLParameters(asTheClient);
    return socket;
  }

  /** Every broker answers ApiVersions before a login. Only a SASL listener judges a mechanism. */
  private static Answer ask(Socket socket, boolean askForSasl) throws IOException {
    var in = new DataInputStream(socket.getInputStream());
    socket.getOutputStream().write(request(ApiKeys.API_VERSIONS, 0, 0));
    int size = in.readInt();
    if (size >>> 24 == TLS_ALERT) {
      return Answer.TLS;
    } else if (size >>> 24 != 0 || in.readInt() != CORRELATION_ID) {
      return Answer.OTHER;
    }
    in.skipNBytes(size - Integer.BYTES);
    if (!askForSasl) {
      return Answer.KAFKA;
    }
    socket.getOutputStream().write(request(ApiKeys.SASL_HANDSHAKE, 1, Short.BYTES));
    in.skipNBytes(2 * Integer.BYTES);
    return in.readShort() == Errors.UNSUPPORTED_SASL_MECHANISM.code()
        ? Answer.KAFKA_WITH_SASL
        : Answer.KAFKA;
  }

  /** The body is zeros: nothing, or an empty string. */
  private static byte[] request(ApiKeys api, int version, int bodyBytes) {
    byte[] clientId = "topicwarden".getBytes(US_ASCII);
    int size = 10 + clientId.length + bodyBytes;
    return ByteBuffer.allocate(Integer.BYTES + size)
        .putInt(size)
        .putShort(api.id)
        .putShort((short) version)
        .putInt(CORRELATION_ID)
        .putShort((short) clientId.length)
        .put(clientId)
        .array();
  }

  private static Optional<KafkaFailure> found(Fault fault, String address, String what) {
    return Optional.of(KafkaFailure.connecting(fault, Text.oneLine(address, 300) + " " + what));
  }

  private static void inBackground(Runnable knock) {
    Thread thread = new Thread(knock, "knock");
    thread.setDaemon(true);
    thread.start();
  }
}

package io.topicwarden.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.security.KeyPair;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;

/** An OAuth server for the client credentials grant, over HTTP and HTTPS. */
public final class TokenServer implements AutoCloseable {
  public static final String AUDIENCE = "kafka";
  public static final String ISSUER = "testbed";

  private final Map<String, String> secrets = new ConcurrentHashMap<>();
  private final Map<String, String> lastRequests = new ConcurrentHashMap<>();
  private final KeyPair keys;
  private final HttpServer http;
  private final HttpsServer https;

  /** The identity, which must have an RSA key, serves HTTPS and signs the tokens. */
  TokenServer(Identity identity) throws IOException {
    keys = identity.keys();
    http = HttpServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 0);
    https = HttpsServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 0);
    Map<String, String> tls = new HashMap<>(SecuredKafka.keyStore(identity));
    tls.put("bootstrap.servers", Loopback.address(1));
    try (var engines = new DefaultSslEngineFactory()) {
      engines.configure(new AdminClientConfig(tls).values());
      https.setHttpsConfigurator(new HttpsConfigurator(engines.sslContext()));
    }
    for (HttpServer server : List.of(http, https)) {
      server.createContext("/token", this::grant);
      server.createContext("/keys", exchange -> answer(exchange, 200, keySet()));
      server.start();
    }
  }

  /** Adds a client, or replaces its secret. */
  public void register(String clientId, String secret) {
    secrets.put(clientId, secret);
  }

  /** The form that the client's last token was granted for. */
  public String lastRequest(String clientId) {
    return lastRequests.get(clientId);
  }

  public String httpUrl(String path) {
    return "http://" + Loopback.address(http.getAddress().getPort()) + path;
  }

  public String httpsUrl(String path) {
    return "https://" + Loopback.address(https.getAddress().getPort()) + path;
  }

  @Override
  public void close() {
    http.stop(0);
    https.stop(0);
  }

  private void grant(HttpExchange exchange) throws IOException {
    String basic =
        exchange.getRequestHeaders().getFirst("Authorization").substring("Basic ".length());
    String[] login = new String(Base64.getDecoder().decode(basic), UTF_8).split(":", 2);
    String client = URLDecoder.decode(login[0], UTF_8);
    String secret = URLDecoder.decode(login[1], UTF_8);
    if (!secret.equals(secrets.get(client))) {
      // As a careless server would, it repeats what it was sent.
      answer(
          exchange,
          401,
          "{\"error\": \"invalid_client\", \"error_description\": \"%s\"}".formatted(login[1]));
      return;
    }
    lastRequests.put(client, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    answer(
        exchange, 200, "{\"access_token\": \"%s\"}".formatted(Unchecked.get(() -> token(client))));
  }

  private String token(String subject) throws Exception {
    long now = Instant.now().getEpochSecond();
    String claims =
        "{\"sub\": \"%s\", \"aud\": \"%s\", \"iss\": \"%s\", \"iat\": %d, \"exp\": %d}"
            .formatted(subject, AUDIENCE, ISSUER, now, now + 3600);
    String body =
        encode("{\"alg\": \"RS256\", \"kid\": \"1\"}".getBytes(UTF_8))
            + "."
            + encode(claims.getBytes(UTF_8));
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(keys.getPrivate());
    signature.update(body.getBytes(UTF_8));
    return body + "." + encode(signature.sign());
  }

  private String keySet() {
    var key = (RSAPublicKey) keys.getPublic();
    return "{\"keys\": [{\"kty\": \"RSA\", \"kid\": \"1\", \"n\": \"%s\", \"e\": \"%s\"}]}"
        .formatted(
            encode(key.getModulus().toByteArray()), encode(key.getPublicExponent().toByteArray()));
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  private static void answer(HttpExchange exchange, int status, String json) throws IOException {
    try (exchange) {
      byte[] body = json.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}

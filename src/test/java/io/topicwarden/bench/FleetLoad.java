package io.topicwarden.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.WebSocket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The users of a benchmark: eight clients that write resources, and one watch on what comes of it.
 */
final class FleetLoad implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int CLIENTS = 8;
  private static final Duration PATIENCE = Duration.ofMinutes(20);

  private final HttpClient http;
  private final String root;
  private final String api;
  private final int namespaces;
  private final ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
  private final Map<String, Long> written = new ConcurrentHashMap<>();
  private final Map<String, Long> answered = new ConcurrentHashMap<>();
  private final Set<String> gone = ConcurrentHashMap.newKeySet();
  private final AtomicLong writes = new AtomicLong();
  private volatile String version = "0";
  private volatile boolean closed;

  FleetLoad(KubernetesClient client, String api, int namespaces) {
    http = client.getHttpClient();
    root = client.getMasterUrl().toString().replaceFirst("/$", "") + "/apis/" + api;
    this.api = api;
    this.namespaces = namespaces;
    watch();
  }

  static String name(int topic) {
    return "topic-%05d".formatted(topic);
  }

  static String namespace(int number) {
    return number == 0 ? "default" : "team-" + number;
  }

  void create(int topic, String spec) {
    String body =
        "{\"apiVersion\": \"%s\", \"kind\": \"KafkaTopic\", \"metadata\": {\"name\": \"%s\"},"
            + " \"spec\": %s}";
    send("POST", topic, "", body.formatted(api, name(topic), spec));
    written.put(name(topic), 1L);
  }

  void edit(int topic, String spec) {
    send("PATCH", topic, "/" + name(topic), "{\"spec\": " + spec + "}");
    written.merge(name(topic), 1L, Long::sum);
  }

  void delete(int topic) {
    send("DELETE", topic, "/" + name(topic), "{}");
  }

  /** The one write that no operator can avoid. */
  void markReady(int topic) {
    String ready =
        """
        {"status": {"observedGeneration": %d, "conditions": [{"type": "Ready", "status": "True",
         "reason": "InSync", "lastTransitionTime": "2027-01-01T00:00:00Z"}]}}\
        """;
    send("PATCH", topic, "/" + name(topic) + "/status", ready.formatted(written.get(name(topic))));
  }

  void setFinalizer(int topic, boolean held) {
    String finalizers = held ? "[\"topicwarden.io/floor\"]" : "[]";
    send("PATCH", topic, "/" + name(topic), "{\"metadata\": {\"finalizers\": " + finalizers + "}}");
  }

  long writes() {
    return writes.get();
  }

  /** Whether the latest spec is Ready or, under Observe, reported on. */
  boolean isReady(int topic) {
    return answered.getOrDefault(name(topic), 0L) >= written.getOrDefault(name(topic), 1L);
  }

  boolean isGone(int topic) {
    return gone.contains(name(topic));
  }

  void forAll(int topics, IntConsumer work) {
    IntStream.range(0, topics)
        .mapToObj(topic -> CompletableFuture.runAsync(() -> work.accept(topic), clients))
        .toList()
        .forEach(CompletableFuture::join);
  }

  static void awaitAll(int topics, IntPredicate done) {
    IntStream.range(0, topics)
        .forEach(topic -> await(() -> done.test(topic), Duration.ofMillis(20)));
  }

  static void await(BooleanSupplier done, Duration pause) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException("no result within " + PATIENCE);
      }
      LockSupport.parkNanos(pause.toNanos());
    }
  }

  @Override
  public void close() {
    closed = true;
    clients.shutdownNow();
  }

  private void send(String method, int topic, String suffix, String body) {
    String type = method.equals("PATCH") ? "application/merge-patch+json" : "application/json";
    String url = root + "/namespaces/" + namespace(topic % namespaces) + "/kafkatopics" + suffix;
    var request = http.newHttpRequestBuilder().uri(url).method(method, type, body).build();
    var response = http.sendAsync(request, String.class).join();
    if (!response.isSuccessful()) {
      throw new IllegalStateException(response.body());
    }
    writes.incrementAndGet();
  }

  private void watch() {
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          @Override
          public void onMessage(WebSocket socket, String text) {
            see(text);
            socket.request();
          }

          @Override
          public void onClose(WebSocket socket, int code, String reason) {
            if (!closed) {
              var unused = CompletableFuture.runAsync(FleetLoad.this::watch);
            }
          }
        };
    URI uri = URI.create(root + "/kafkatopics?watch=true&resourceVersion=" + version);
    http.newWebSocketBuilder().uri(uri).buildAsync(listener).join();
  }

  private void see(String text) {
    JsonNode event;
    try {
      event = JSON.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    JsonNode resource = event.path("object");
    String name = resource.at("/metadata/name").asText();
    version = resource.at("/metadata/resourceVersion").asText("0");
    if (event.path("type").asText().equals("DELETED")) {
      gone.add(name);
    }
    for (JsonNode condition : resource.at("/status/conditions")) {
      if (condition.path("type").asText().equals("Ready")
          && (condition.path("status").asText().equals("True")
              || condition.path("reason").asText().equals("Drifted"))) {
        answered.put(name, resource.at("/status/observedGeneration").asLong());
      }
    }
  }
}

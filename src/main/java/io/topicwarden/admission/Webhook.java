package io.topicwarden.admission;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.topicwarden.core.topic.Text;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.SSLOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import jakarta.enterprise.inject.spi.CDI;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The TLS listener, which takes a new certificate without a restart. */
public final class Webhook implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Webhook.class);

  /** A review holds two resources, and the API server takes none over 3 MiB. */
  private static final long LARGEST_BODY = 8 << 20;

  /** So that failed handshakes cannot be turned into load on the API server. */
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

  private final Identity.Source source;
  private final Reviews reviews;
  private final HttpServer server;
  private final Semaphore doubts = new Semaphore(0);
  private final Thread keeper = new Thread(this::keepCertificate, "webhook-certificate");
  private Identity served;

  private Webhook(URI address, Identity.Source source, Caches caches) throws IOException {
    this.source = source;
    reviews = new Reviews(caches);
    served = source.current();
    Vertx vertx = CDI.current().select(Vertx.class).get();
    Router router = Router.router(vertx);
    router
        .post("/validate")
        .handler(BodyHandler.create(false).setBodyLimit(LARGEST_BODY))
        // A namespace that its cache has yet to see is fetched.
        .blockingHandler(this::answer, false)
        .failureHandler(Webhook::fail);
    server =
        vertx
            .createHttpServer(new HttpServerOptions().setSsl(true).setKeyCertOptions(pem(served)))
            .exceptionHandler(failedHandshake -> doubts.release())
            .requestHandler(router);
    await(server.listen(address.getPort(), address.getHost()));
  }

  /** Returns once it answers. The caches must be in sync. */
  public static Webhook start(
      URI address, WebhookOptions options, KubernetesClient client, String namespace, Caches caches)
      throws IOException {
    Identity.Source source =
        options.certificates == null
            ? new OwnCertificate(client, namespace, options, options.hosts(address))
            : new Identity.Mounted(options.certificates);
    Webhook webhook = new Webhook(address, source, caches);
    webhook.keeper.setDaemon(true);
    webhook.keeper.start();
    LOG.info("The webhook answers at https:{}/validate", address);
    return webhook;
  }

  @Override
  public void close() {
    keeper.interrupt();
    server.close();
  }

  private void answer(RoutingContext call) {
    Buffer body = requireNonNullElse(call.body().buffer(), Buffer.buffer());
    try {
      byte[] answer = reviews.answer(body.getBytes());
      call.response().putHeader("Content-Type", "application/json").end(Buffer.buffer(answer));
    } catch (IOException e) {
      call.response()
          .setStatusCode(HttpURLConnection.HTTP_BAD_REQUEST)
          .end("this is no AdmissionReview of a Topicwarden resource\n");
    }
  }

  private static void fail(RoutingContext call) {
    if (call.failure() != null) {
      LOG.warn("The webhook gave no verdict: {}", Text.oneLine(call.failure().toString(), 500));
    }
    call.response()
        .setStatusCode(Math.max(call.statusCode(), HttpURLConnection.HTTP_BAD_REQUEST))
        .end();
  }

  private void keepCertificate() {
    String complaint = "";
    try {
      while (true) {
        Duration wait = complaint.isEmpty() ? source.patience() : BETWEEN_LOOKS;
        Thread.sleep(BETWEEN_LOOKS.toMillis());
        boolean unused =
            doubts.tryAcquire(wait.minus(BETWEEN_LOOKS).toMillis(), TimeUnit.MILLISECONDS);
        doubts.drainPermits();
        String fault = refresh();
        if (!fault.isEmpty() && !fault.equals(complaint)) {
          LOG.warn("The webhook keeps the certificate that it has: {}", fault);
        }
        complaint = fault;
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /** Gives what went wrong, or nothing. */
  private String refresh() {
    try {
      Identity current = source.current();
      if (!current.equals(served)) {
        await(server.updateSSLOptions(new SSLOptions().setKeyCertOptions(pem(current))));
        served = current;
        LOG.info("The webhook serves a new certificate");
      }
      return "";
    } catch (IOException | RuntimeException e) {
      return e.toString();
    }
  }

  private static PemKeyCertOptions pem(Identity identity) {
    return new PemKeyCertOptions()
        .setCertValue(Buffer.buffer(identity.certificate()))
        .setKeyValue(Buffer.buffer(identity.key()));
  }

  private static void await(Future<?> done) throws IOException {
    try {
      done.toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}

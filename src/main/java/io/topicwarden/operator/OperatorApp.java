package io.topicwarden.operator;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.OperatorException;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.ShutdownEvent;
import io.topicwarden.operator.telemetry.Meters;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The operator's life inside Quarkus, its health checks and its metrics. */
@Singleton
public class OperatorApp implements QuarkusApplication {
  private static final Logger LOG = LoggerFactory.getLogger(OperatorApp.class);

  private volatile @Nullable Wiring started;

  /** Kafka is no part of readiness: its outage must not take the webhook down too. */
  void routes(@Observes Router router) {
    router.get("/healthz").handler(request -> request.end("ok\n"));
    router.get("/readyz").handler(onceStarted((wiring, response) -> response.end("ok\n")));
    router
        .get("/metrics")
        .blockingHandler(
            onceStarted(
                (wiring, response) ->
                    response
                        .putHeader("Content-Type", Meters.CONTENT_TYPE)
                        .end(Buffer.buffer(wiring.meters().scrape()))));
  }

  /** At a signal, the JVM waits for this, and not for {@link #run} to return. */
  void stop(@Observes ShutdownEvent event) {
    Optional.ofNullable(started).ifPresent(Wiring::close);
  }

  private Handler<RoutingContext> onceStarted(BiConsumer<Wiring, HttpServerResponse> answer) {
    return request -> {
      Wiring wiring = started;
      if (wiring == null) {
        request.response().setStatusCode(503).end("starting\n");
      } else {
        answer.accept(wiring, request.response());
      }
    };
  }

  @Override
  public int run(String... ignored) {
    try (Wiring wiring = new Wiring(OperatorOptions.current())) {
      wiring.start();
      started = wiring;
      Quarkus.waitForExit();
      return 0;
    } catch (IOException e) {
      LOG.error("Cannot start the webhook: {}", e.getMessage());
      return 1;
    } catch (KubernetesClientException | OperatorException e) {
      LOG.error(
          "Cannot start: {}. Check KUBECONFIG, the account's rights, and that the CRDs are"
              + " installed (kubectl apply -f crds).",
          why(e));
      return 1;
    }
  }

  /** The client wraps a failure of the network in words that say nothing. */
  private static String why(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return root instanceof KubernetesClientException
        ? String.valueOf(root.getMessage())
        : failure.getMessage() + " (" + root.getClass().getSimpleName() + ")";
  }
}

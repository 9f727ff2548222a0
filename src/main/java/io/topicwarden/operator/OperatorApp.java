package io.topicwarden.operator;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.OperatorException;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The operator's life inside Quarkus, and its health checks. */
@Singleton
public class OperatorApp implements QuarkusApplication {
  private static final Logger LOG = LoggerFactory.getLogger(OperatorApp.class);

  private volatile boolean ready;

  /** Kafka is no part of readiness: its outage must not take the webhook down too. */
  void routes(@Observes Router router) {
    router.get("/healthz").handler(request -> request.end("ok\n"));
    router
        .get("/readyz")
        .handler(
            request ->
                request
                    .response()
                    .setStatusCode(ready ? 200 : 503)
                    .end(ready ? "ok\n" : "starting\n"));
  }

  @Override
  public int run(String... ignored) {
    try (Wiring wiring = new Wiring(OperatorOptions.current())) {
      wiring.start();
      ready = true;
      Quarkus.waitForExit();
      return 0;
    } catch (KubernetesClientException | OperatorException e) {
      LOG.error(
          "Cannot start: {}. Check KUBECONFIG, the account's rights, and that the CRDs are"
              + " installed (kubectl apply -f crds).",
          e.getMessage());
      return 1;
    }
  }
}

package io.topicwarden.testbed;

import java.util.concurrent.CompletableFuture;

/**
 * Three brokers and a Kubernetes API with the CRDs, shared by the integration tests of one JVM and
 * closed when it exits. A test uses names of its own, and restores whatever it stops or cuts.
 */
public record Bed(Brokers brokers, KubeApi kube) {
  private static CompletableFuture<Bed> shared;

  /** Starts it on first use. A failed start fails every later call at once. */
  public static synchronized Bed shared() {
    if (shared == null) {
      shared =
          CompletableFuture.supplyAsync(Bed::startKube, work -> new Thread(work).start())
              .thenCombine(
                  CompletableFuture.supplyAsync(Brokers.of(3).proxied()::start, Runnable::run),
                  (kube, brokers) -> new Bed(brokers, kube));
    }
    return shared.join();
  }

  public Witness witness() {
    return brokers.witness();
  }

  private static KubeApi startKube() {
    var kube = KubeApi.start();
    kube.installCrds();
    return kube;
  }
}

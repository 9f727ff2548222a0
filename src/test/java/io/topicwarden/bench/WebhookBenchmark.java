package io.topicwarden.bench;

import io.topicwarden.admission.WebhookIT;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.Given;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;

/** Times dry runs of a KafkaTopic at the API server, without the webhook and with it. */
public final class WebhookBenchmark {
  private static final int REQUESTS = 2000;

  private WebhookBenchmark() {}

  public static void main(String[] args) throws IOException {
    KubeApi kube = Bed.shared().kube();
    String address = Loopback.address(Loopback.freePort());
    Install install = new Install(kube, kube.kubeconfig(), "--webhook", address);
    install.connect("default", Bed.shared().brokers().bootstrap(), "");
    kube.kubectl("", "apply", "-f", "examples/policies/production.yaml").orThrow();
    install.start();
    KafkaTopic topic =
        Given.yaml(Files.readString(Path.of("examples/topics/event-log.yaml")), KafkaTopic.class);
    Runnable dryRun = () -> kube.client().resource(topic).dryRun().create();

    measure("warming up", dryRun);
    measure("no webhook", dryRun);
    kube.kubectl(WebhookIT.CONFIGURATION.formatted("Fail", address, ""), "apply", "-f", "-")
        .orThrow();
    Install.eventually()
        .ignoreExceptions()
        .during(Duration.ofSeconds(2))
        .untilAsserted(dryRun::run);
    measure("warming up", dryRun);
    measure("webhook", dryRun);
    System.exit(0);
  }

  private static void measure(String what, Runnable request) {
    long[] nanos = new long[REQUESTS];
    for (int i = 0; i < REQUESTS; i++) {
      long began = System.nanoTime();
      request.run();
      nanos[i] = System.nanoTime() - began;
    }
    Arrays.sort(nanos);
    System.out.printf(
        "%-10s median %.1f ms, p99 %.1f ms%n",
        what, nanos[REQUESTS / 2] / 1e6, nanos[REQUESTS * 99 / 100] / 1e6);
  }
}

package io.topicwarden.demo;

import static io.topicwarden.testbed.Install.eventually;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Text;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** The story that bin/demo tells. Every figure in it is read from Kafka or from the API server. */
public final class Demo {
  private static final String ORDERS = "order-placed-events";

  private final Install install;
  private final Witness kafka;
  private final TopicResource orders;

  private Demo(Install install, Witness kafka) {
    this.install = install;
    this.kafka = kafka;
    orders = install.topic(ORDERS);
  }

  public static void main(String[] args) throws Exception {
    boolean keep = List.of(args).equals(List.of("--keep"));
    if (args.length > 0 && !keep) {
      System.err.println("Usage: bin/demo [--keep]");
      System.exit(1);
    }
    int exitCode = 1;
    try {
      System.out.println("Starting three Kafka brokers, a Kubernetes API and the operator...");
      Bed bed = Bed.shared();
      Demo demo = new Demo(Install.shared(), bed.witness());
      demo.createTopics();
      demo.repairDrift();
      demo.refuseAnUnsafeManifest();
      demo.holdACut();
      if (keep) {
        demo.stayUp(bed);
      }
      System.out.println("\nDone. Cleaning up; bin/demo --keep stays up instead.");
      exitCode = 0;
    } catch (Exception | AssertionError e) {
      System.err.println("The demo failed: " + e);
    } finally {
      System.exit(exitCode); // The test bed cleans up at exit.
    }
  }

  private void createTopics() throws IOException {
    System.out.println("\n1. Applying examples/topics creates the topics.");
    try (Stream<Path> files = Files.list(Path.of("examples/topics"))) {
      for (Path file : files.sorted().toList()) {
        KafkaTopic manifest = Given.yaml(Files.readString(file), KafkaTopic.class);
        install.client().resource(manifest).inNamespace("default").create();
        KafkaTopicStatus status = install.topic(manifest.name()).awaitReady();
        eventually().until(() -> kafka.exists(status.topicName()));
        say(
            "%-26s Ready, %d partitions, %d replicas, cleanup.policy=%s"
                .formatted(
                    status.topicName(),
                    status.partitions(),
                    status.replicationFactor(),
                    kafka
                        .overrides(status.topicName())
                        .getOrDefault("cleanup.policy", "(inherited)")));
      }
    }
  }

  private void repairDrift() {
    System.out.println("\n2. Someone changes a setting behind the operator's back.");
    say("before: " + retention());
    kafka.alter(ORDERS, Map.of("retention.ms", "60000"));
    orders.awaitEvent("DriftRepaired");
    orders.events().forEach(event -> say("Event:  " + event));
    say("after:  " + retention());
  }

  private void refuseAnUnsafeManifest() {
    String spec = "replicationFactor: 2, minInSyncReplicas: 3, cleanupPolicy: compact";
    System.out.println("\n3. An unsafe manifest is refused: " + spec);
    try {
      say("Stalled: " + install.topic("unsafe").apply(spec).await(Reason.INVALID_SPEC));
    } catch (KubernetesClientException refusal) {
      refusal
          .getStatus()
          .getDetails()
          .getCauses()
          .forEach(c -> say(c.getField() + ": " + c.getMessage()));
    }
    say("in Kafka: " + (kafka.exists("unsafe") ? "created" : "no such topic"));
  }

  private void holdACut() {
    System.out.println("\n4. An edit cuts the retention of a topic with old records, to one hour.");
    kafka.produce(
        ORDERS, Witness.records(12_000).age(Duration.ofDays(29)).valueSize(200).partition(0));
    kafka.commit("billing", ORDERS, 0, 9_000);
    edit(Map.of("retention", Map.of("time", "1h")));
    say("Held: " + orders.awaitHeld(Hazard.RETENTION_CUT));
    say(stored());

    System.out.println("\n5. The approval lets it through, once.");
    edit(Map.of("approvals", List.of(orders.status().held().get(0).approval())));
    say("Ready; spent: " + orders.awaitReady().owned().spentApprovals());
    eventually().until(() -> kafka.count(ORDERS) == 0);
    say(stored());
  }

  private void stayUp(Bed bed) throws InterruptedException {
    System.out.println("\nStaying up until Ctrl-C. In another shell:");
    say("export KUBECONFIG=" + bed.kube().kubeconfig());
    if (bed.kube().isReal()) {
      say(KubeApi.tool("kubectl") + " get kafkatopics");
    }
    say("bin/topicwarden plan examples/topics --bootstrap-server " + bed.brokers().bootstrap());
    say("tail -f " + install.operator().logFile());
    new CountDownLatch(1).await();
  }

  private void edit(Map<String, ?> spec) {
    String patch = install.client().getKubernetesSerialization().asJson(Map.of("spec", spec));
    orders.resource().patch(PatchContext.of(PatchType.JSON_MERGE), patch);
  }

  private String retention() {
    return "retention.ms is "
        + ConfigKeys.display("retention.ms", kafka.overrides(ORDERS).get("retention.ms"));
  }

  private String stored() {
    return "in Kafka: "
        + retention()
        + ", and a consumer reads "
        + Text.count(kafka.count(ORDERS), "record");
  }

  private static void say(String line) {
    System.out.println("   " + line);
  }
}

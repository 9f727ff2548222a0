package io.topicwarden.deploy;

import static io.topicwarden.testbed.Install.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Child;
import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.Loopback;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Unchecked;
import io.topicwarden.testbed.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Each way to install, as the docs give it, on an API server that starts empty. */
@Execution(ExecutionMode.CONCURRENT)
class InstallIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String RELEASE = "topicwarden-blue";
  private static final String ONE_REPLICA =
      """
      apiVersion: topicwarden.io/v1
      kind: KafkaTopic
      metadata: {name: install-refused}
      spec: {replicationFactor: 1}
      """;

  private final int webhookPort = Loopback.freePort();
  @TempDir Path folder;

  @Test
  void oneHelmInstallGivesAWorkingOperatorAndUninstallingKeepsTheTopics() throws IOException {
    Needs.realApiServer();
    Witness kafka = Bed.shared().witness();
    try (KubeApi kube = KubeApi.start()) {
      String values =
          """
          connection: {bootstrapServers: '%s', allNamespaces: true}
          policy: {production: true}
          logFormat: json
          scanInterval: 500ms
          networkPolicy: {enabled: true, egress: [{ports: [{port: 9092}]}]}
          monitoring: {dashboard: true, labels: {team: a}}
          tolerations: [{operator: Exists}]
          """
              .formatted(Bed.shared().brokers().bootstrap());
      helm(kube, values, "install", "blue", Chart.FOLDER, "--create-namespace", "-f", "-");
      TopicResource topic = new Install(kube, kube.kubeconfig()).topic("install-helm");

      Resource<Lease> lease =
          kube.client()
              .resource(
                  new LeaseBuilder()
                      .withNewMetadata()
                      .withNamespace("kafka")
                      .withName(RELEASE)
                      .and()
                      .withNewSpec()
                      .withHolderIdentity("another-pod")
                      .and()
                      .build());
      lease.create();

      try (Child operator = runAsPod(kube)) {
        eventually().until(() -> operator.log().contains("Standing by"));
        helm(kube, "", "upgrade", "blue", Chart.FOLDER, "--reuse-values", "--set", "replicas=3");
        routeTheServiceToLoopback(kube);
        eventually()
            .untilAsserted(
                () -> {
                  renew(lease, "another-pod");
                  assertThat(
                          kube.kubectl(ONE_REPLICA, "create", "--dry-run=server", "-f", "-")
                              .stderr())
                      .contains("validate.topicwarden.io", "production");
                });
        assertThat(operator.log()).as("a standby answered").doesNotContain("Leading");
        renew(lease, "");

        assertThat(topic.apply("deletionPolicy: Delete").awaitReady().partitions())
            .as("the production policy's default")
            .isEqualTo(6);
        eventually().until(() -> kafka.exists(topic.name()));
        kafka.alter(topic.name(), Map.of("compression.type", "gzip"));
        eventually().until(() -> operator.log().contains("gzip"));

        operator.stop();
        List<JsonNode> lines = operator.log().lines().map(InstallIT::parse).toList();
        assertThat(lines).map(line -> line.path("level").asText()).containsOnly("INFO");
        assertThat(lines)
            .filteredOn(line -> line.has("change"))
            .map(
                line ->
                    Stream.of("resource", "topic", "change", "from", "to", "why")
                        .map(field -> line.get(field).asText())
                        .collect(joining("|")))
            .satisfiesExactly(
                create ->
                    assertThat(create)
                        .startsWith("default/install-helm|install-helm|create|null|")
                        .contains("partitions=6")
                        .endsWith("|new"),
                repair ->
                    assertThat(repair)
                        .isEqualTo(
                            "default/install-helm|install-helm|compression.type|gzip|lz4|drift"));
        assertThat(topic.events()).anyMatch(event -> event.contains("DriftRepaired"));
      }

      helm(kube, "", "uninstall", "blue");
      assertThat(kubectl(kube, "get deployments,kafkatopics,kafkaconnections -A -o name").lines())
          .containsExactly(
              "kafkatopic.topicwarden.io/install-helm", "kafkaconnection.topicwarden.io/default");
      assertThat(topic.get().isMarkedForDeletion()).isFalse();
      assertThat(kafka.exists(topic.name())).isTrue();
    }
  }

  @Test
  void kustomizeInstallsARestrictedPodWithLeastRights() {
    Needs.realApiServer();
    try (KubeApi kube = KubeApi.start()) {
      kubectl(kube, "apply -k deploy");
      kubectl(kube, "apply -f crds");
      kubectl(kube, "wait --for=condition=Established -f crds");

      // The namespace enforces the restricted Pod Security Standard.
      kube.client()
          .resource(
              new PodBuilder()
                  .withNewMetadata()
                  .withName("trial")
                  .withNamespace("topicwarden")
                  .and()
                  .withSpec(pod(kube, "topicwarden", "topicwarden"))
                  .build())
          .create();

      String operator = "system:serviceaccount:topicwarden:topicwarden";
      assertRights(
          kube,
          operator,
          "list secrets -n topicwarden",
          "list secrets -n default",
          "get secrets -n default",
          "update secrets/kafka-login -n topicwarden",
          "delete kafkatopics -n default",
          "create kafkaconnections",
          "patch topicpolicies",
          "update leases/other -n topicwarden",
          "update validatingwebhookconfigurations/other");
      kubectl(kube, "create rolebinding e --clusterrole topicwarden-topic-editor --user editor");
      kubectl(kube, "create rolebinding v --clusterrole topicwarden-topic-viewer --user viewer");
      assertRights(kube, "editor", "create kafkatopics", "patch kafkatopics --subresource status");
      assertRights(kube, "viewer", "list kafkatopics", "patch kafkatopics");

      kubectl(kube, "delete -f deploy/operator.yaml");
      assertThat(kubectl(kube, "get crds,deployments -A -o name").lines())
          .hasSize(3)
          .allMatch(name -> name.startsWith("customresourcedefinition"));
    }
  }

  @Test
  void theArchiveRunsFromAnywhereThroughASymlinkAndHoldsAWholeChart() throws IOException {
    String name = "topicwarden-" + Chart.projectVersion();
    Path archive = Needs.built(Path.of("target", name + ".tar.gz"));
    Path unpacked = Files.createDirectory(folder.resolve("a folder"));
    Command.of(Path.of("tar"), "-xzf", archive.toString(), "-C", unpacked.toString())
        .run("")
        .orThrow();
    Path home = unpacked.resolve(name);
    Files.createSymbolicLink(
        folder.resolve("kubectl-topicwarden"), home.resolve("bin/topicwarden"));

    assertThat(unpacked.toFile().list()).containsExactly(name);
    assertThat(
            Command.of(Needs.program("kubectl"), "topicwarden", "operator", "--help")
                .env(Map.of("PATH", folder + ":" + System.getenv("PATH")))
                .run("")
                .orThrow())
        .contains("--leader-elect");
    assertThat(
            Chart.helm("template", home.resolve(Chart.FOLDER).toString(), "--include-crds")
                .args("--set", "policy.production=true")
                .run("")
                .orThrow())
        .contains("crds/kafkatopics.yaml", "name: production");
  }

  /** The image's entry point with the Deployment's arguments and account, on ports of its own. */
  private Child runAsPod(KubeApi kube) throws IOException {
    String namespace = "kafka";
    PodSpec pod = pod(kube, namespace, RELEASE);
    String[] args =
        pod.getContainers().get(0).getArgs().stream()
            .map(arg -> arg.replace("$(POD_NAMESPACE)", namespace))
            .map(arg -> arg.replace(":8080", Loopback.address(Loopback.freePort())))
            .map(arg -> arg.replace(":9443", Loopback.address(webhookPort)))
            .toArray(String[]::new);
    Path logs = Files.createDirectories(Path.of("target", "operator-logs"));
    return Image.build(folder)
        .args(args)
        .kubeconfig(kube.kubeconfig(kube.token(namespace, pod.getServiceAccountName()), namespace))
        .start(logs.resolve(System.currentTimeMillis() + "-image.log"));
  }

  /** With no nodes there is no Service network. The certificate is still checked by its name. */
  private void routeTheServiceToLoopback(KubeApi kube) {
    kubectl(kube, "delete -n kafka service " + RELEASE);
    kubectl(kube, "create -n kafka service externalname " + RELEASE + " --external-name localhost");
    String patch =
        "[{\"op\":\"add\",\"path\":\"/webhooks/0/clientConfig/service/port\",\"value\":%d}]"
            .formatted(webhookPort);
    kubectl(kube, "patch validatingwebhookconfiguration " + RELEASE + " --type json -p " + patch);
  }

  private static void renew(Resource<Lease> lease, String holder) {
    lease.edit(
        old ->
            new LeaseBuilder(old)
                .editSpec()
                .withHolderIdentity(holder)
                .withRenewTime(ZonedDateTime.now(ZoneOffset.UTC))
                .and()
                .build());
  }

  private static PodSpec pod(KubeApi kube, String namespace, String deployment) {
    var deployments = kube.client().apps().deployments().inNamespace(namespace);
    return deployments.withName(deployment).get().getSpec().getTemplate().getSpec();
  }

  private static void assertRights(KubeApi kube, String user, String allowed, String... denied) {
    Predicate<String> may =
        request ->
            kube.kubectl("", ("auth can-i --as " + user + " " + request).split(" "))
                .stdout()
                .startsWith("yes");
    assertThat(allowed).matches(may);
    assertThat(denied).noneMatch(may);
  }

  private static void helm(KubeApi kube, String stdin, String... args) {
    Chart.helm(args).args("-n", "kafka").kubeconfig(kube.kubeconfig()).run(stdin).orThrow();
  }

  private static String kubectl(KubeApi kube, String args) {
    return kube.kubectl("", args.split(" ")).orThrow();
  }

  private static JsonNode parse(String line) {
    return Unchecked.get(() -> JSON.readTree(line));
  }
}

package io.topicwarden.admission;

import static io.topicwarden.testbed.Install.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.Loopback;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.OperatorProcess;
import io.topicwarden.testbed.Tenant;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The webhook behind a real API server of its own, as kubectl shows it. */
public class WebhookIT {
  public static final String CONFIGURATION =
      """
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: {name: topicwarden}
      webhooks:
        - name: validate.topicwarden.io
          admissionReviewVersions: [v1]
          sideEffects: None
          failurePolicy: %s
          clientConfig: {url: 'https://%s/validate', caBundle: '%s'}
          rules:
            - apiGroups: [topicwarden.io]
              apiVersions: [v1]
              resources: [kafkatopics, topicpolicies]
              operations: [CREATE, UPDATE]
      """;

  private static final String ADDRESS = Loopback.address(Loopback.freePort());
  private static KubeApi kube;
  private static Install install;

  private final Witness kafka = Bed.shared().witness();

  @BeforeAll
  static void start() {
    Needs.realApiServer();
    kube = KubeApi.start();
    kube.installCrds();
    install = new Install(kube, kube.kubeconfig(), "--webhook", ADDRESS);
    install.connect("default", Bed.shared().brokers().bootstrap(), "namespaceSelector: {}");
    kube.kubectl("", "apply", "-f", "examples/policies/production.yaml").orThrow();
    install.start();
    install.awaitConnection("default", "Connected");
  }

  @AfterAll
  static void stop() {
    if (kube != null) {
      install.close();
      kube.close();
    }
  }

  /** With Fail, a request that gets through has been answered. */
  @BeforeEach
  void register() {
    install.start();
    register("Fail", ADDRESS, "");
    // The failed handshake has the operator put the bundle back.
    eventually().until(() -> dryRun("probe", "").exitCode() == 0 && !caBundle().isEmpty());
    awaitAnswering();
  }

  @Test
  void givesEveryVerdictAtOnceAndWarningsAsWarnings() {
    Command.Result refused =
        dryRun(
            "hook-all",
            "replicationFactor: 2, partitions: 2, retention: {time: 6M},"
                + " config: {log.cleaner.threads: 2, unclean.leader.election.enable: 'True'}");

    assertThat(refused.exitCode()).isNotZero();
    assertThat(refused.stderr())
        .contains(
            "- spec.retention.time: '6M'",
            "- spec.config[log.cleaner.threads]",
            "- spec.replicationFactor: replicationFactor is 2; it must be at least 3",
            "unclean.leader.election.enable is true; it must be false",
            "Warning: spec.partitions: partitions is 2; it should be at least 4");
    assertThat(dryRun("hook-inherited", "ignoreConfig: ['min.*']").stderr())
        .contains("denied", "min.insync.replicas is 1 (not from this spec)");
    assertThat(dryRun("hook-protected", "topicName: _schemas").stderr())
        .contains("denied", "_schemas is protected");
    assertThat(dryRun("hook-observed", "mode: Observe, config: {cleanup.policy: compact}"))
        .satisfies(observed -> assertThat(observed.exitCode()).isZero())
        .satisfies(observed -> assertThat(observed.stderr()).contains("Warning: spec.keyed"));
    install.connect(
        "closed", Bed.shared().brokers().bootstrap(), "namespaceSelector: {matchLabels: {a: b}}");
    eventually()
        .untilAsserted(
            () ->
                assertThat(dryRun("hook-closed", "connection: closed").stderr())
                    .contains("denied", "may not use the KafkaConnection closed"));
  }

  @Test
  void theExamplesPassWithoutAWarningAndABrokenPolicyDoesNot() {
    Command.Result examples =
        kube.kubectl(
            "", "apply", "--dry-run=server", "-f", "examples/topics", "-f", "examples/policies");
    assertThat(examples.stderr()).isEmpty();
    assertThat(examples.exitCode()).isZero();

    String broken =
        manifest(
            "TopicPolicy",
            "broken",
            "limits: [{setting: partition, max: 3}], names: {patterns: ['(']}");
    assertThat(kube.kubectl(broken, "apply", "-f", "-").stderr())
        .contains("denied", "did you mean partitions?", "spec.names.patterns[0]");
  }

  @Test
  void anEditAnswersOnlyForWhatItAddsAndAWayOutIsNeverBlocked() {
    try (Tenant team = new Tenant(install, "hook-edit")) {
      TopicResource topic = team.topic("t").apply("retention: {time: 90d}, deletionPolicy: Delete");
      topic.awaitReady();
      kafka.produce(topic.name(), Witness.records(5).age(Duration.ofDays(3)));
      team.policy(
          "limits: [{setting: retention.time, max: 30d}], quota: {topics: 1}, allowDelete: true");
      String delete = "deletionPolicy: Delete, ";

      assertThatThrownBy(() -> topic.apply(delete + "retention: {time: 91d}"))
          .hasMessageContaining("must be at most 30d");
      assertThatThrownBy(() -> topic.apply(delete + "retention: {time: 90d}, partitions: 5"))
          .hasMessageContaining("below the 6 that the topic has");
      assertThatThrownBy(() -> team.topic("second").apply(""))
          .hasMessageContaining("quota of 1 topic is used up");
      topic.apply(delete + "retention: {time: 1d}").awaitHeld(Hazard.RETENTION_CUT);
      topic.apply(delete + "retention: {time: 90d}").awaitReady();

      topic.apply("retention: {time: 99d}").await(Reason.POLICY_VIOLATION);
      assertThat(topic.get().getFinalizers()).isEmpty();
      assertThat(kafka.overrides(topic.name())).containsEntry("retention.ms", "7776000000");
      topic.apply("retention: {time: 100d}, mode: Paused").await(Reason.PAUSED);
    }
  }

  @Test
  void aWebhookThatIsDownBlocksNobodyAndLetsNothingReachKafka() {
    register("Ignore", ADDRESS, "");
    install.kill();

    eventually().until(() -> dryRun("hook-down", "").exitCode() == 0);
    TopicResource topic = install.topic("hook-down").apply("replicationFactor: 2");
    install.start();

    topic.await(Reason.POLICY_VIOLATION);
    assertThat(kafka.exists("hook-down")).isFalse();
    kube.kubectl("", "label", "kafkatopic", "hook-down", "still=possible").orThrow();
  }

  @Test
  void aCertificateNearItsEndIsRenewedUnderTheSameTrust() throws IOException {
    Credentials aged =
        new Credentials(Map.of())
            .renewed(List.of(Loopback.HOST), Instant.now().minus(Duration.ofDays(300)));
    install.kill();
    Secret secret = secret().get();
    secret.setData(aged.data());
    kube.client().resource(secret).update();

    install.start();

    Credentials renewed = new Credentials(secret().get().getData());
    assertThat(renewed.identity()).isNotEqualTo(aged.identity());
    assertThat(caBundle()).isEqualTo(renewed.caBundle());
    // An API server that still has the old bundle needs no repair to get an answer.
    register("Fail", ADDRESS, aged.caBundle());
    Install.throughout(() -> assertThat(dryRun("hook-renewed", "").exitCode()).isZero());
    assertThat(caBundle()).isEqualTo(aged.caBundle());
  }

  @Test
  void aReplicaWithNoKafkaServesAMountedCertificateAndFollowsItsChanges(@TempDir Path folder)
      throws IOException {
    String address = Loopback.address(Loopback.freePort());
    String firstBundle = mount(folder);
    // It would put its own bundle back.
    install.kill();
    try (OperatorProcess other =
        OperatorProcess.start(
            kube.kubeconfig(),
            "--connection-selector=none=of-them",
            "--webhook=" + address,
            "--webhook-cert-dir=" + folder)) {
      register("Fail", address, firstBundle);
      awaitAnswering();

      register("Fail", address, mount(folder));

      eventually().until(() -> other.log().contains("serves a new certificate"));
      awaitAnswering();
    }
  }

  /** Writes a certificate of a new authority, and gives its bundle. */
  private static String mount(Path folder) throws IOException {
    Credentials made = new Credentials(Map.of()).renewed(List.of(Loopback.HOST), Instant.now());
    Files.writeString(folder.resolve("tls.crt"), made.identity().certificate());
    Files.writeString(folder.resolve("tls.key"), made.identity().key());
    return made.caBundle();
  }

  private static void register(String failurePolicy, String address, String caBundle) {
    kube.kubectl(CONFIGURATION.formatted(failurePolicy, address, caBundle), "apply", "-f", "-")
        .orThrow();
  }

  private static void awaitAnswering() {
    eventually()
        .untilAsserted(
            () ->
                assertThat(dryRun("probe", "replicationFactor: 2").stderr())
                    .contains("at least 3"));
  }

  private static Resource<Secret> secret() {
    return kube.client().secrets().inNamespace("default").withName("topicwarden-webhook-tls");
  }

  private static String caBundle() {
    String path = "jsonpath={.webhooks[0].clientConfig.caBundle}";
    return kube.kubectl("", "get", "validatingwebhookconfiguration/topicwarden", "-o", path)
        .orThrow();
  }

  private static Command.Result dryRun(String name, String spec) {
    return kube.kubectl(manifest("KafkaTopic", name, spec), "apply", "--dry-run=server", "-f", "-");
  }

  private static String manifest(String kind, String name, String spec) {
    return "apiVersion: topicwarden.io/v1\nkind: %s\nmetadata: {name: %s}\nspec: {%s}"
        .formatted(kind, name, spec);
  }
}

package io.topicwarden.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.Needs;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What kubectl and a real API server make of the CRDs, with no webhook. */
class SchemaIT {
  private static KubeApi kube;

  @BeforeAll
  static void needsARealServer() {
    Needs.realApiServer();
    kube = Install.shared().kube();
  }

  private static Command.Result apply(String name, String spec, String... flags) {
    String manifest =
        "{apiVersion: topicwarden.io/v1, kind: KafkaTopic, metadata: {name: %s}%s}"
            .formatted(name, spec == null ? "" : ", spec: {" + spec + "}");
    return kube.kubectl(
        "---\n" + manifest,
        Stream.concat(Stream.of("apply", "-f", "-"), Stream.of(flags)).toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          replicationFactor: 2, minInSyncReplicas: 3      | it is above replicationFactor
          cleanupPolicy: Compact                          | set keyed: true
          cleanupPolicy: "delete, compact", keyed: false  | set keyed: true
          cleanupPolicy: compcat                          | spec.cleanupPolicy
          partitions: 2147483648                          | spec.partitions
          partitions: 0                                   | spec.partitions
          minInSyncReplicas: 99999999999999999999         | spec.minInSyncReplicas
          topicName: a/b                                  | spec.topicName
          topicName: ..                                   | spec.topicName
          mode: observe                                   | "Manage", "Observe", "Paused"
          replicas: 3                                     | unknown field "spec.replicas"
          """)
  void theApiServerRefuses(String spec, String message) {
    Command.Result result = apply("schema-refused", spec, "--dry-run=server");

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.stderr()).contains(message);
  }

  @Test
  void theEffectiveNameAndTheConnectionCannotChange() {
    apply("schema-fixed", null).orThrow();
    Install.shared().topic("schema-fixed").awaitReady();

    assertThat(apply("schema-fixed", "topicName: other").stderr()).contains("cannot rename");
    assertThat(apply("schema-fixed", "connection: other").stderr())
        .contains("cannot change clusters");
    assertThat(apply("schema-fixed", "topicName: schema-fixed, connection: default").exitCode())
        .isZero();
  }

  @Test
  void aNewResourceDoesNotReadAsHealthy() {
    String created =
        apply("schema-new", "partitions: 1", "--dry-run=server", "-o", "jsonpath={.status}")
            .stdout();

    assertThat(created).isEqualTo("{\"observedGeneration\":-1}");
  }

  @Test
  void valuesThatNoTypedFieldCouldHoldFailOnlyTheirResource() {
    apply("schema-huge", "retention: {time: 99999999999999999999999, size: [1]}, segment: 1e300")
        .orThrow();
    apply("schema-fine", "retention: unlimited").orThrow();

    assertThat(Install.shared().topic("schema-huge").await(Reason.INVALID_SPEC))
        .contains("spec.retention.time", "spec.retention.size", "spec.segment");
    Install.shared().topic("schema-fine").awaitReady();
  }

  @Test
  void getShowsWhatKafkaHasAndOurWritesLeaveTheAppliersFieldsAlone() {
    apply(
            "schema-get",
            "partitions: 4, replicationFactor: 2, deletionPolicy: Delete",
            "--server-side")
        .orThrow();
    kube.kubectl("", "wait", "--for=condition=Ready", "kafkatopic/schema-get", "--timeout=90s")
        .orThrow();

    assertThat(kube.kubectl("", "get", "kafkatopic", "schema-get").stdout().replaceAll(" +", " "))
        .startsWith(
            "NAME TOPIC PARTITIONS FACTOR READY REASON AGE\n"
                + "schema-get schema-get 4 2 True InSync ");
    assertThat(
            kube.kubectl(
                    "",
                    "get",
                    "kafkatopic",
                    "schema-get",
                    "-o",
                    "jsonpath={.metadata.managedFields[?(@.manager=='kubectl')]}")
                .stdout())
        .contains("f:partitions", "f:deletionPolicy");
  }

  @Test
  void explainDescribesNestedFields() {
    assertThat(kube.kubectl("", "explain", "kafkatopic.spec.retention.time").stdout())
        .contains("such as 7d");
  }

  @Test
  void theExamplesBecomeReady() {
    kube.kubectl("", "apply", "-f", "examples/topics").orThrow();

    kube.kubectl("", "wait", "--for=condition=Ready", "-f", "examples/topics", "--timeout=90s")
        .orThrow();

    assertThat(
            kube.kubectl("", "get", "-f", "examples/topics", "-o", "jsonpath={..warnings}")
                .stdout())
        .isEmpty();
    kube.kubectl("", "delete", "-f", "examples/topics").orThrow();
  }
}

package io.topicwarden.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StrimziImportTest {
  private static String strimzi(String metadata, String spec) {
    return "---\n{apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaTopic, metadata: {%s}, spec: {%s}}\n"
        .formatted(metadata, spec);
  }

  private static Cli convert(String stdin, String... flags) {
    return Cli.run(
        stdin,
        Stream.concat(Stream.of("import", "--from-strimzi", "-"), Stream.of(flags))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1alpha1", "v1beta1", "v1beta2", "v1"})
  void whatKubectlGetPrintsBecomesATidyManifest(String version) {
    Cli run =
        convert(
            """
            apiVersion: v1
            items:
            - apiVersion: kafka.strimzi.io/%s
              kind: KafkaTopic
              metadata:
                annotations:
                  kubectl.kubernetes.io/last-applied-configuration: |
                    {"apiVersion":"kafka.strimzi.io/v1beta2"}
                  note: "on: call"
                creationTimestamp: "2024-01-31T12:00:00Z"
                finalizers: [strimzi.io/topic-operator]
                labels: {strimzi.io/cluster: main, audited: "yes"}
                name: profiles
                namespace: shop
                resourceVersion: "7"
              spec:
                topicName: User_Profiles
                partitions: 12
                replicas: 3
                config:
                  cleanup.policy: delete, compact
                  min.insync.replicas: "2"
                  retention.ms: 2.592e+09
                  retention.bytes: -1
                  segment.bytes: 1073741824
                  min.cleanable.dirty.ratio: 0.05
                  delete.retention.ms: 0
              status: {topicName: User_Profiles}
            kind: List
            """
                .formatted(version));

    assertThat(run.exits(0).out())
        .isEqualTo(
            """
            apiVersion: topicwarden.io/v1
            kind: KafkaTopic
            metadata:
              name: profiles
              namespace: shop
              labels:
                strimzi.io/cluster: main
                audited: "yes"
              annotations:
                note: "on: call"
            spec:
              topicName: User_Profiles
              partitions: 12
              replicationFactor: 3
              minInSyncReplicas: 2
              cleanupPolicy: compact,delete
              keyed: true
              retention:
                time: 30d
                size: unlimited
              segment:
                size: 1Gi
              config:
                delete.retention.ms: 0
                min.cleanable.dirty.ratio: 0.05
            """);
    assertThat(run.err()).contains("Deletion differs", "strimzi.io/managed=false");
    Cli.validate(run.out()).exits(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          strimzi.io/pause-reconciliation: "true" | replicas: 1                                   | Paused
          strimzi.io/managed: "false"             | replicas: 1                                   | Observe
          strimzi.io/managed: "true"              | replicas: 1, config: {min.insync.replicas: 2} | Observe
          """)
  void whatMustNotChangeGetsAModeAndAComment(String annotation, String spec, String mode) {
    String converted =
        convert(strimzi("name: a, annotations: {" + annotation + "}", spec)).exits(0).out();

    assertThat(converted)
        .startsWith("# ")
        .contains("  mode: " + mode + "\n")
        .doesNotContain("annotations");
    Cli.validate(converted).exits(0);
  }

  @Test
  void whatCannotBeConvertedIsReportedAndTheRestIsConverted() {
    Cli run =
        convert(
            strimzi("name: a", "config: {retention.hours: 24}")
                + strimzi("name: b", "replica: 3")
                + strimzi("name: c", ""));

    assertThat(run.exits(1).err())
        .contains(
            "<stdin>:2: error: a: ",
            "did you mean retention.ms?",
            "<stdin>:4: error: b: spec.replica");
    assertThat(run.out()).contains("retention.hours: 24", "name: c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name: a                       | topicName: 1.10 | spec.topicName          | name: a
          name: a                       | topicName: no   | spec.topicName          | name: a
          name: a, namespace: 123       | partitions: 1   | metadata.namespace      | name: a
          name: a, labels: {v: 1.10}    | partitions: 1   | metadata.labels[v]      | labels
          name: a, labels: [v]          | partitions: 1   | metadata.labels         | labels
          name: a, annotations: {v: []} | partitions: 1   | metadata.annotations[v] | annotations
          """)
  void whatIsNotTextIsReportedAndNeverRespelt(
      String metadata, String spec, String field, String leftOut) {
    Cli run = convert(strimzi(metadata, spec) + strimzi("name: b", ""));

    assertThat(run.exits(1).err()).contains("error: a: " + field + ": expected");
    assertThat(run.out()).contains("name: b").doesNotContain(leftOut);
  }

  @Test
  void topicsOfSeveralClustersAreNeverPutOnOne() {
    String two =
        strimzi("name: a, labels: {strimzi.io/cluster: east}", "")
            + strimzi("name: b, labels: {strimzi.io/cluster: west}", "");

    assertThat(convert(two).exits(0).out()).contains("connection: east", "connection: west");
    assertThat(convert(two, "--connection", "main").exits(1).out()).isEmpty();
  }

  @Test
  void internalAndDyingTopicsAreLeftOut() {
    Cli run =
        convert(
            strimzi("name: offsets", "topicName: __consumer_offsets")
                + strimzi("name: dying, deletionTimestamp: '2024-01-31T12:00:00Z'", "")
                + strimzi("name: app-store-changelog", ""));

    assertThat(run.exits(0).out())
        .contains("app-store-changelog")
        .doesNotContain("offsets", "dying");
    assertThat(run.err()).contains("1 internal topic", "being deleted");
  }

  @Test
  void aFolderLosesNoFileAndIsNeverLeft(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("b.yaml"), "mine");
    String two = strimzi("name: a", "") + strimzi("name: b", "");

    assertThat(convert(two, "-d", folder.toString()).exits(1).err())
        .contains("nothing was written");
    assertThat(folder.resolve("a.yaml")).doesNotExist();
    convert(strimzi("name: ../out", "topicName: out"), "-d", folder.resolve("in").toString())
        .exits(1);
    assertThat(folder.resolve("out.yaml")).doesNotExist();

    convert(two, "-d", folder.toString(), "--overwrite").exits(0);
    assertThat(folder.resolve("b.yaml")).content().contains("name: b");
  }
}

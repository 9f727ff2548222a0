package io.topicwarden.cli;

import static io.topicwarden.cli.Cli.resource;
import static io.topicwarden.cli.Cli.topic;
import static io.topicwarden.testbed.Witness.records;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.Loopback;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** plan, import and audit on real brokers. */
@Execution(ExecutionMode.CONCURRENT)
class CommandsIT {
  private final Witness kafka = Bed.shared().witness();
  private final String servers = Bed.shared().brokers().bootstrap();

  private Cli run(String stdin, String... args) {
    return Cli.run(
        stdin,
        Stream.concat(Stream.of(args), Stream.of("--bootstrap-server", servers))
            .toArray(String[]::new));
  }

  @Test
  void planShowsChangesInHumanUnitsAndMakesNone() {
    kafka.create("cli-edit", 1, 3, Map.of("retention.ms", "86400000", "compression.type", "lz4"));
    String files =
        topic("cli-edit", "partitions: 2, retention: {time: 2d}")
            + topic("cli-new", "partitions: 3, replicationFactor: 3, segment: {size: 1Gi}");

    assertThat(run(files, "plan", "-").exits(2).out())
        .isEqualTo(
            """
            + create cli-new (<stdin>:7)
                partitions 3
                replicationFactor 3
                segment.bytes 1Gi

            ~ change cli-edit (<stdin>:2)
                retention.ms 1d -> 2d
                compression.type lz4 -> producer (inherited)
                partitions 1 -> 2

            Plan: 1 to create, 1 to change.
            """);
    JsonNode change =
        run(files, "plan", "-", "-o", "json").exits(2).json().at("/topics/0/changes/0");
    assertThat(List.of(change.get("from").asText(), change.get("to").asText()))
        .containsExactly("86400000", "172800000");
    assertThat(kafka.exists("cli-new")).isFalse();
    assertThat(kafka.overrides("cli-edit"))
        .isEqualTo(Map.of("retention.ms", "86400000", "compression.type", "lz4"));
  }

  @Test
  void aCutIsHeldUntilThePrintedApprovalIsPasted() {
    kafka.create("cli-cut", 1, 3, Map.of("retention.ms", "-1"));
    kafka.produce("cli-cut", records(100).age(Duration.ofDays(3)));
    kafka.commit("cli-billing", "cli-cut", 0, 60);
    String cut = "retention: {time: 1d}";

    String held = run(topic("cli-cut", cut), "plan", "-").exits(3).out();

    assertThat(held)
        .contains("! hold cli-cut", "RetentionCut: ", "100 records", "cli-billing", "1 held");
    String approval =
        held.lines()
            .filter(line -> line.startsWith("      - "))
            .findFirst()
            .orElseThrow()
            .substring(8);
    assertThat(
            run(topic("cli-cut", cut + ", approvals: ['" + approval + "']"), "plan", "-")
                .exits(2)
                .out())
        .contains("approved: " + approval);
    assertThat(run(topic("cli-cut", "retention: {time: 9d}"), "plan", "-").exits(2).out())
        .doesNotContain("RetentionCut");
    assertThat(run(topic("cli-cut", cut + ", mode: Observe"), "plan", "-").exits(0).out())
        .contains("# observe cli-cut", "RetentionCut");
    assertThat(run(topic("cli-cut", cut + ", mode: Paused"), "plan", "-").exits(0).out())
        .isEqualTo("No changes: 1 paused.\n");
    String denying = resource("TopicPolicy", "name: strict", "hazards: {RetentionCut: Deny}");
    assertThat(run(topic("cli-cut", cut) + denying, "plan", "-").exits(3).out())
        .contains("A policy denies RetentionCut");
    assertThat(kafka.count("cli-cut")).isEqualTo(100);
  }

  @Test
  void aSpentBudgetHoldsAndTheFlagOverridesTheConnection() {
    kafka.create("cli-budget", 1, 3);
    kafka.produce("cli-budget", records(3000).keys(i -> "key" + i));
    String files =
        topic("cli-budget", "cleanupPolicy: compact, keyed: true")
            + resource(
                "KafkaConnection",
                "name: default",
                "bootstrapServers: 'k:1', scan: {maxRecords: 10}");

    assertThat(run(files, "plan", "-").exits(3).out()).contains("budget");
    run(files, "plan", "-", "--scan-max-records", "5000").exits(2);
  }

  @Test
  void adoptingHoldsWhatAnOwnerWouldRemoveUnlessTheConnectionIgnoresIt() {
    kafka.create("cli-adopt", 1, 3, Map.of("compression.type", "lz4"));
    kafka.produce("cli-adopt", records(1));
    String ignoring =
        resource(
            "KafkaConnection",
            "name: default",
            "bootstrapServers: 'k:1', ignoreConfig: [compression.*]");

    run(topic("cli-adopt", ""), "plan", "-").exits(2);
    assertThat(run(topic("cli-adopt", ""), "plan", "-", "--adopting").exits(3).out())
        .contains("AdoptionRemovesConfig", "compression.type: lz4");
    run(topic("cli-adopt", "") + ignoring, "plan", "-", "--adopting").exits(0);
  }

  @Test
  void aRaisedFactorShowsItsBytesAndItsTimeAtTheThrottle() {
    kafka.create("cli-move", 1, 1);
    kafka.produce("cli-move", records(1000).valueSize(1000));
    String files =
        topic("cli-move", "replicationFactor: 3")
            + resource(
                "KafkaConnection",
                "name: default",
                "bootstrapServers: 'k:1', reassignment: {throttle: 100K}");

    JsonNode move = run(files, "plan", "-", "-o", "json").exits(2).json().at("/topics/0/move");

    assertThat(move.get("bytes").asLong()).isBetween(2_000_000L, 2_200_000L);
    assertThat(move.get("seconds").asLong()).isBetween(20L, 22L);
  }

  @Test
  void whatTheOperatorWouldRefuseIsAnErrorThatSparesItsNeighbours() {
    kafka.create("cli_clash", 2, 3);
    String files =
        topic("cli.clash", "")
            + topic("cli-internal", "topicName: __consumer_offsets")
            + topic("cli-typo", "partitons: 1")
            + topic("cli-fine", "replicationFactor: 3");

    assertThat(run(files, "plan", "-").exits(1).out())
        .contains(
            "collides with the topic cli_clash",
            "__consumer_offsets is protected",
            "did you mean partitions?",
            "1 to create, 3 refused");
    assertThat(run(topic("a", "topicName: cli_clash, partitions: 1"), "plan", "-").exits(1).out())
        .contains("cannot remove partitions");
    assertThat(run(topic("cli-wide", "replicationFactor: 4"), "plan", "-").exits(2).out())
        .contains("waits: replicationFactor 4 needs 4 brokers");
  }

  @Test
  void topicsOfAnotherConnectionAreNotPlannedAgainstThisCluster() {
    String files = topic("cli-here", "") + topic("cli-there", "connection: far");

    assertThat(run(files, "plan", "-").exits(1).err()).contains("default, far", "--connection");
    assertThat(run(files, "plan", "-", "--connection", "default").exits(2).out())
        .contains("cli-here")
        .doesNotContain("cli-there");
  }

  @Test
  void anImportPlansToNothingAndIsReadyOnceApplied() throws IOException {
    Map<String, String> awkward =
        Map.of(
            "cleanup.policy", "delete,compact",
            "retention.ms", "0",
            "retention.bytes", "9007199254740993",
            "segment.bytes", "1048589",
            "max.compaction.lag.ms", "9223372036854775807",
            "min.cleanable.dirty.ratio", "0.00001",
            "preallocate", "false",
            "leader.replication.throttled.replicas", "0:1");
    kafka.create("cli-imp_Awkward", 2, 3, awkward);
    kafka.create(
        "cli-imp-awkward", 1, 3, Map.of("retention.ms", "2592000000", "min.insync.replicas", "2"));
    kafka.create("cli-imp-broken", 1, 1, Map.of("min.insync.replicas", "2"));
    kafka.create("cli-imp-unwanted", 1, 1);
    kafka.create("cli-imp-store-changelog", 1, 1);
    Map<String, String> before = kafka.overrides("cli-imp_Awkward");

    Cli imported = run("", "import", "--include", "cli-imp*", "--exclude", "*-unwanted").exits(0);

    assertThat(imported.out())
        .contains("time: 30d", "mode: Observe", "above the replication factor 1")
        .doesNotContain("changelog", "unwanted", "throttled");
    assertThat(imported.err())
        .contains("1 Kafka Streams topic", "Wrote 3 manifests; 1 in mode Observe");
    assertThat(run(imported.out(), "plan", "-", "--adopting").exits(0).out())
        .endsWith("No changes: 3 unchanged.\n");
    assertThat(run("", "import", "--include", "cli-imp*", "--include-streams").out())
        .contains("changelog");

    Needs.realApiServer();
    Install install = Install.shared();
    List<String> names =
        install
            .kube()
            .kubectl(imported.out(), "apply", "-f", "-", "-o", "name")
            .orThrow()
            .lines()
            .map(line -> line.replaceFirst(".*/", ""))
            .toList();
    assertThat(names).hasSize(3);
    for (String name : names) {
      TopicResource applied = install.topic(name);
      boolean broken = name.equals("cli-imp-broken");
      applied.awaitStatus(broken ? Reason.INVALID_SPEC : Reason.IN_SYNC);
      assertThat(ArgoHealth.of(applied.get()))
          .startsWith(broken ? "Degraded: InvalidSpec" : "Healthy");
    }
    assertThat(kafka.overrides("cli-imp_Awkward")).isEqualTo(before);
    assertThat(ArgoHealth.of(install.awaitConnection("default", "Connected")))
        .startsWith("Healthy");
    String exported =
        install
            .kube()
            .kubectl(
                "",
                "get",
                "kafkatopics",
                "cli-imp-awkward",
                "cli-imp-broken",
                "-o",
                "yaml",
                "--show-managed-fields")
            .orThrow();
    assertThat(Cli.validate(exported).exits(0).out()).contains("in 2 topics");
    names.forEach(name -> install.topic(name).remove().awaitGone());
  }

  @Test
  void auditPutsTheWorstFirstAndGivesEachItsFix() {
    kafka.create("cli-aud-broken", 1, 1, Map.of("min.insync.replicas", "2"));
    kafka.create(
        "cli-aud-drift",
        2,
        3,
        Map.of("retention.bytes", "1073741824", "segment.bytes", "1073741824"));
    kafka.produce("cli-aud-drift", records(100).valueSize(1000));
    String files =
        topic("cli-aud-drift", "retention: {size: 2Gi}, segment: {size: 1Gi}")
            + topic("cli-aud-missing", "replicationFactor: 3")
            + resource(
                "TopicPolicy", "name: prod", "limits: [{setting: replicationFactor, min: 3}]");

    JsonNode report = run(files, "audit", "-", "-o", "json").exits(2).json();

    List<String> found = new ArrayList<>();
    for (JsonNode finding : report.get("findings")) {
      assertThat(finding.get("fix").asText()).isNotBlank();
      if (finding.get("subject").asText().startsWith("cli-aud")) {
        found.add(
            Stream.of("severity", "check", "subject")
                .map(key -> finding.get(key).asText())
                .collect(joining(" ")));
      }
    }
    assertThat(found)
        .containsExactly(
            "critical Rule cli-aud-broken",
            "warning Caution cli-aud-broken",
            "warning Drift cli-aud-drift",
            "warning Missing cli-aud-missing",
            "warning NoManifest cli-aud-broken",
            "warning Policy cli-aud-broken");
    JsonNode disk =
        report
            .get("topics")
            .valueStream()
            .filter(row -> row.get("topic").asText().equals("cli-aud-drift"))
            .findFirst()
            .orElseThrow();
    assertThat(disk.get("bytes").asLong()).isBetween(300_000L, 340_000L);
    assertThat(disk.get("worstCaseBytes").asLong()).isEqualTo(12L << 30);
    assertThat(run("", "audit").exits(2).out())
        .contains("log.cleaner.backoff.ms is 500ms", "12.0 GiB")
        .doesNotContain("NoManifest");
  }

  @Test
  void aSilentBrokerIsOneLine() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = Loopback.address(silent.getLocalPort());

      Command.Result result = Command.topicwarden("audit", "--bootstrap-server", address).run("");

      assertThat(result.exitCode()).isEqualTo(1);
      assertThat(result.stderr()).hasLineCount(1).contains("did not answer", address);
    }
  }

  @Test
  void inputPastALimitIsRefusedUnderASmallHeap(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("large.yaml"), "a: " + "x".repeat(50 << 20));
    Files.writeString(folder.resolve("many.yaml"), "[" + "{},".repeat(1_000_000));
    Files.writeString(folder.resolve("deep.json"), "{\"a\":".repeat(1_000_000));

    Command.Result result =
        Command.topicwarden("validate", folder.toString())
            .env(Map.of("JAVA_OPTS", "-Xmx64m"))
            .run("");

    assertThat(result.stdout())
        .contains("larger than 3 MiB", "more than 200,000 values", "nests more than 100");
    assertThat(result.exitCode()).isEqualTo(1);
  }

  @Test
  void theWorkflowPostsThePlanAndFailsOnAHold(@TempDir Path folder) throws IOException {
    kafka.create("cli-pr", 1, 3);
    kafka.produce("cli-pr", records(10));
    Files.writeString(
        Files.createDirectory(folder.resolve("topics")).resolve("t.yaml"),
        topic("cli-pr", "replicationFactor: 2"));
    Path gh = Files.writeString(folder.resolve("gh"), "#!/bin/bash\ncat \"${@: -1}\"\n");
    Files.setPosixFilePermissions(gh, PosixFilePermissions.fromString("rwx------"));
    String workflow = Files.readString(Path.of("examples/gitops/github/topics.yaml"));
    String step = workflow.substring(workflow.lastIndexOf("run: |") + "run: |".length());

    Command.Result result =
        Command.of(Path.of("bash"), "-eo", "pipefail", "-c", "cd \"$RUNNER_TEMP\"" + step)
            .env(
                Map.of(
                    "PATH",
                    folder + ":" + Path.of("bin").toAbsolutePath() + ":" + System.getenv("PATH"),
                    "JAVA_HOME",
                    System.getProperty("java.home"),
                    "RUNNER_TEMP",
                    folder.toString(),
                    "SERVERS",
                    servers,
                    "CLIENT_PROPERTIES",
                    "client.id=ci"))
            .run("");

    assertThat(result.stdout())
        .startsWith("### Topicwarden plan")
        .contains("#### Held\n\n```diff\n! hold cli-pr", "DurabilityLoss");
    assertThat(result.stderr()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(1);
  }
}

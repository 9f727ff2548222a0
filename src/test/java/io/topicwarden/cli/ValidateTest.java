package io.topicwarden.cli;

import static io.topicwarden.cli.Cli.resource;
import static io.topicwarden.cli.Cli.topic;
import static io.topicwarden.cli.Cli.validate;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidateTest {

  @Test
  void theExampleTopicsAreValidUnderTheProductionPolicy() {
    assertThat(
            Cli.run("", "validate", "examples/topics", "examples/policies/production.yaml")
                .exits(0)
                .out())
        .isEqualTo("Valid: 0 errors, 0 warnings in 4 topics, 1 policy.\n");
    Cli.run("", "validate", "examples").exits(0);
  }

  @Test
  void everyErrorIsReportedWithItsLineFieldAndFix() {
    Cli run =
        validate(
            """
            apiVersion: topicwarden.io/v1
            kind: KafkaTopic
            metadata:
              name: orders
              labels:
                audited: yes
            spec:
              partitons: 3
              replicationFactor: 1
              minInSyncReplicas: 2
              retention:
                time: 7
              config:
                retention.hours: 24
                segment.ms: 1d
                segment.ms: 2d
            """);

    assertThat(run.exits(1).out().lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .isEqualTo(
                        "<stdin>:6: error: orders: metadata.labels[audited]: expected text, not"
                            + " true; put it in quotes"),
            line ->
                assertThat(line)
                    .isEqualTo(
                        "<stdin>:8: error: orders: spec.partitons: unknown field; did you mean"
                            + " partitions?"),
            line ->
                assertThat(line).startsWith("<stdin>:10: error: orders: spec.minInSyncReplicas: "),
            line ->
                assertThat(line)
                    .startsWith("<stdin>:12: error: orders: spec.retention.time: ")
                    .contains("7d"),
            line ->
                assertThat(line)
                    .startsWith("<stdin>:14: error: ")
                    .contains("did you mean retention.ms?"),
            line ->
                assertThat(line)
                    .startsWith("<stdin>:16: error: ")
                    .contains("duplicate key, first given on line 15"),
            line -> assertThat(line).isEqualTo("Not valid: 6 errors, 0 warnings in 1 topic."));
    assertThat(run.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {apiVersion: topicwarden.io/v1beta1, kind: KafkaTopic} | write apiVersion: topicwarden.io/v1
          {apiVersion: topicwardn.io/v1, kind: KafkaTopic}       | write apiVersion: topicwarden.io/v1
          {apiVersion: v1, kind: TopicPolicy}                    | write apiVersion: topicwarden.io/v1
          {apiversion: topicwarden.io/v1, kind: KafkaTopic}      | apiVersion: it is missing
          {ApiVersion: topicwarden.io/v1, Kind: KafkaTopic}      | kind: it is missing
          {apiVersion: topicwarden.io/v1, kind: kafkatopics}     | write kind: KafkaTopic
          {apiVersion: topicwarden.io/v1, kind: Topic}           | KafkaTopic or KafkaConnection
          [{apiVersion: topicwarden.io/v1, kind: KafkaTopic}]    | a resource is a mapping
          {apiVersion: v1, kind: List, item: []}                 | under items
          {kind: KafkaTopic, apiVersion: v1, kind: ConfigMap}    | put '---' between two resources
          name: {{ .Values.name }}                               | render it first
          """)
  void whatIsMeantAsOursIsNeverSkipped(String document, String said) {
    assertThat(validate(topic("good", "") + "---\n" + document).exits(1).out())
        .contains("<stdin>:7: error: ", said);
  }

  @Test
  void otherKindsAreSkippedAndStrimzisGetsAHint() {
    String others =
        """
        ---
        {apiVersion: v1, kind: ConfigMap, data: {a: 1, a: 2}}
        ---
        {apiVersion: platform.confluent.io/v1beta1, kind: KafkaTopic}
        ---
        {apiVersion: kafka.strimzi.io/v1, kind: KafkaTopic, spec: {replicas: 3}}
        ---
        [{op: replace, path: /apiVersion, value: topicwarden.io/v1}]
        """;

    assertThat(validate(topic("a", "") + others).exits(0).out())
        .contains(
            "<stdin>:11: note: ", "import --from-strimzi", "1 topic; 4 other documents skipped");
  }

  @Test
  void findingNoTopicIsSaidAloud() {
    assertThat(validate("").exits(1).out()).contains("<stdin>: error: found no KafkaTopic");
    assertThat(validate("", "--allow-empty").exits(0).out())
        .contains("warning: found no KafkaTopic");
    assertThat(validate(resource("TopicPolicy", "name: p", "")).exits(0).out())
        .contains("warning: found no KafkaTopic");
  }

  @Test
  void duplicatesAndCollisionsAreFoundAcrossFiles(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.yaml"), topic("a.b", "") + topic("c", ""));
    Files.writeString(
        Files.createDirectory(folder.resolve("more")).resolve("b.YML"),
        topic("ab", "topicName: a_b")
            + topic("c", "")
            + topic("d", "topicName: c")
            + topic("e", "topicName: c, connection: other"));
    Files.writeString(folder.resolve("notes.txt"), "[");
    Files.writeString(Files.createDirectory(folder.resolve(".git")).resolve("x.yaml"), "[");
    Files.createSymbolicLink(folder.resolve("loop"), folder);

    Cli run = Cli.run("", "validate", folder.toString(), folder.resolve("a.yaml").toString());

    assertThat(run.exits(1).out().replace(folder + "/", ""))
        .contains(
            "more/b.YML:5: error: ab: spec.topicName: a_b collides with the topic a.b at a.yaml:2",
            "more/b.YML:9: error: c: metadata.name: duplicate of the KafkaTopic at a.yaml:7",
            "more/b.YML:15: error: d: spec.topicName: the topic c is also declared at a.yaml:7",
            "3 errors, 0 warnings in 6 topics");
  }

  @Test
  void policiesApplyWhereverTheyStandAndSelectByNamespaceLabels() {
    String files =
        topic("weak", "replicationFactor: 1")
            + resource(
                "TopicPolicy",
                "name: prod",
                "namespaceSelector: {matchLabels: {tier: prod}}, limits: [{setting:"
                    + " replicationFactor, min: 3}]")
            + "---\n"
            + "{apiVersion: v1, kind: Namespace, metadata: {name: live, labels: {tier: prod}}}\n"
            + "---\n"
            + "{apiVersion: v1, kind: Namespace, metadata: {name: play}}\n";

    assertThat(validate(files, "-n", "live").exits(1).out())
        .contains(":5: error: weak: spec.replicationFactor", "TopicPolicy prod");
    assertThat(validate(files, "-n", "play").exits(0).out())
        .startsWith("Valid: 0 errors, 0 warnings");
    assertThat(validate(files).exits(0).out()).contains("warning: weak", "if the policy selects");
  }

  @Test
  void aQuotaCountsTheTopicsInTheFiles() {
    String files =
        resource("TopicPolicy", "name: q", "quota: {topics: 2}")
            + topic("a", "partitions: 1")
            + topic("b", "partitions: 1");

    validate(files, "-n", "team").exits(0);
    assertThat(validate(files + topic("c", "partitions: 1"), "-n", "team").exits(1).out())
        .contains("error: c: ", "1 error");
  }

  @Test
  void policiesAndConnectionsAreCheckedToo() {
    Cli run =
        validate(
            resource(
                    "TopicPolicy",
                    "name: p",
                    "limits: [{setting: retention.time, max: 6M}], priority: high")
                + resource(
                    "KafkaConnection",
                    "name: default",
                    "bootstrapServer: 'k:9092', reassignment: {throttle: 5}"));

    assertThat(run.exits(1).out())
        .contains(
            "p: spec.limits[0]",
            "p: spec.priority: expected a whole number",
            "did you mean bootstrapServers?",
            "spec.bootstrapServers: it is required",
            "spec.reassignment.throttle");
  }

  @Test
  void aConnectionSettlesWhetherANameIsProtected() {
    String schemas = topic("schemas", "topicName: _schemas");
    String freeing =
        resource(
            "KafkaConnection", "name: default", "bootstrapServers: 'k:1', protectedTopics: []");

    assertThat(validate(schemas).exits(0).out()).contains("warning", "protected");
    assertThat(validate(schemas + freeing).exits(0).out()).doesNotContain("protected");
  }

  @Test
  void aBrokenRuleOnlyWarnsWhereNothingIsChangedUnlessTheCrdRefusesIt() {
    String inConfig = "replicationFactor: 1, config: {min.insync.replicas: 2}";

    validate(topic("a", inConfig)).exits(1);
    assertThat(validate(topic("a", "mode: Observe, " + inConfig)).exits(0).out())
        .contains("an error in mode Manage");
    validate(topic("a", "mode: Observe, replicationFactor: 1, minInSyncReplicas: 2")).exits(1);
    validate(topic("a", "cleanupPolicy: compact, ignoreConfig: [cleanup.policy]")).exits(1);
  }

  @Test
  void textPastedFromAWebPageIsToldWhatCameWithIt() {
    String clean = topic("a", "partitions: 1");

    assertThat(validate(clean.replace("kind: ", "kind:\u00a0")).exits(1).out())
        .contains(":3: ", "no-break space");
    assertThat(validate(clean.replace("{partitions", "{\u00a0partitions")).exits(1).out())
        .contains(":5: ", "no-break space");
    assertThat(validate("```yaml\n" + clean + "```\n").exits(1).out()).contains("Markdown fence");
  }

  @Test
  void aLeadingZeroIsWarnedOf() {
    assertThat(validate(topic("a", "partitions: 012")).exits(0).out())
        .contains("spec.partitions: '012' is octal, so kubectl sends 10");
  }

  @Test
  void usersTextStaysTextInEveryFormat() {
    String hostile = topic("a", "\"````\\n::error::50%\\e[2J @all\": 1");

    assertThat(validate(hostile).out()).doesNotContain("\033").hasLineCount(2);
    assertThat(validate(hostile, "-o", "github").out())
        .hasLineCount(2)
        .startsWith("::error file=<stdin>,line=5::a: spec.```` ::error::50%25 [2J @all: ");
    assertThat(validate(hostile, "-o", "markdown").out())
        .contains("\n`````text\n<stdin>:5: ")
        .endsWith("\n`````\n");
    assertThat(validate(hostile, "-o", "json").json().at("/diagnostics/0/line").asInt())
        .isEqualTo(5);
  }

  @Test
  void markdownFitsInAComment() {
    String many =
        IntStream.range(0, 2000).mapToObj(i -> topic("t" + i, "partitions: 0")).collect(joining());

    assertThat(validate(many, "-o", "markdown").out())
        .hasSizeLessThan(65_536)
        .contains("2,000 errors", "more lines did not fit");
  }

  @Test
  void aTerminalGetsColourAndProgress() {
    Cli run = Cli.run(topic("a", "x: 1").getBytes(StandardCharsets.UTF_8), true, "validate", "-");

    assertThat(run.out()).startsWith("\033[31m<stdin>:5: error");
    assertThat(run.err()).contains("reading manifests").endsWith("\r\033[K");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          valdate                                                    | Did you mean: topicwarden validate
          validate                                                   | Missing required parameter
          validate - --output xml                                    | --output
          plan -                                                     | --bootstrap-server
          audit --bootstrap-server 127.0.0.1                         | is not host:port
          audit --bootstrap-server 127.0.0.1:1 --command-config nope | nope cannot be read: no such file
          plan - --bootstrap-server 127.0.0.1:1 --scan-max-keys 0    | out of range
          import                                                     | either --bootstrap-server
          import --from-strimzi - --include ^a.+$                    | can match no topic
          """)
  void aMistakeExitsOneWithNoStackTrace(String line, String said) {
    Cli run = Cli.run("", line.split(" ", -1)).exits(1);

    assertThat(run.err()).contains(said).doesNotContain("Exception");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void helpHasExamplesAndCompletionKnowsEveryCommand() {
    for (String command : List.of("validate", "plan", "import", "audit")) {
      assertThat(Cli.run("", command, "--help").exits(0).out())
          .contains("Examples:\n  topicwarden " + command);
    }
    assertThat(Cli.run("", "completion").exits(0).out())
        .contains("--from-strimzi", "--adopting", "complete -F");
  }
}

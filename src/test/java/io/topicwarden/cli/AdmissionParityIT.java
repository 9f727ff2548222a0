package io.topicwarden.cli;

import static io.topicwarden.cli.Cli.resource;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.cli.manifest.DeclaredTopic;
import io.topicwarden.cli.manifest.Inventory;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Needs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated manifests go to validate and, through kubectl, to a real API server. */
class AdmissionParityIT {
  private static final int MANIFESTS = 300;

  private static final List<String> ODD =
      List.of(
          "3",
          "'3'",
          "3.0",
          "1.5",
          "0",
          "-1",
          "010",
          "0x10",
          "1_0",
          "1e1",
          "40000",
          "99999999999999999999",
          "yes",
          "'true'",
          "off",
          "null",
          "''",
          "x",
          "[]",
          "[a]",
          "[1]",
          "[null]",
          "{}",
          "{a: b}",
          "2024-01-31",
          "1:30",
          "'" + "x".repeat(254) + "'");

  /** Values that fit each field, or nearly do. */
  private static final Map<String, List<String>> TOPIC = new TreeMap<>();

  static {
    List.of("partitions", "replicationFactor", "minInSyncReplicas")
        .forEach(field -> TOPIC.put(field, List.of("1", "2", "3", "010", "3.0")));
    TOPIC.put("connection", List.of("default", "other"));
    TOPIC.put("topicName", List.of("A_b", "'..'", "a b", "\"a\\n\""));
    TOPIC.put(
        "cleanupPolicy",
        List.of("delete", "Compact", "'delete, compact'", "'[compact]'", "'delete,'"));
    TOPIC.put("keyed", List.of("true", "on", "n"));
    TOPIC.put(
        "retention",
        List.of(
            "unlimited",
            "{time: 7d}",
            "{time: 6.048e+08, size: null}",
            "{size: 9223372036854775807}"));
    TOPIC.put(
        "config",
        List.of(
            "{retention.ms: 03600000}",
            "{preallocate: yes}",
            "{flush.ms: null}",
            "{min.cleanable.dirty.ratio: .5}",
            "{<<: [{flush.ms: 1}, {flush.ms: 2}], segment.ms: 0b11111111}",
            "{<<: {flush.ms: 1}, flush.ms: 1_000}",
            "{a.b: 0o17, c.d: 1e3, e.f: 1:30}"));
    TOPIC.put("ignoreConfig", List.of("[cleanup.policy]", "['*']"));
    TOPIC.put("mode", List.of("Observe", "Paused", "observe"));
    TOPIC.put("deletionPolicy", List.of("Delete", "Retain"));
    TOPIC.put("approvals", List.of("[]"));
  }

  private static final List<String> METADATA =
      List.of(
          "labels: {a: %s}",
          "labels: {%s: a}",
          "labels: %s",
          "annotations: {a: %s}",
          "annotations: {%s: a}",
          "finalizers: [%s]",
          "label: %s",
          "ownerReferences: [{name: %s}]",
          "creationTimestamp: %s",
          "generation: %s");
  private static final List<String> WORDS =
      List.of(
          "a.io/b",
          "A.io/b",
          "a/b/c",
          "/a",
          "-a",
          "a_B.c",
          "a b",
          "é",
          "x".repeat(63),
          "x".repeat(64));
  private static final List<String> NAMES =
      List.of(
          "%s.a",
          "%s_a", "%sA", "%s-", "%s..a", "%s.-a", "%s" + "x".repeat(240), "%s" + "x".repeat(250));

  private static final List<String> POLICY =
      List.of(
          "priority: %s",
          "limits: [{setting: partitions, max: %s}]",
          "limits: [%s]",
          "defaults: {partitions: %s}",
          "quota: {topics: %s}",
          "hazards: {KeyRemap: %s}",
          "allowDelete: %s",
          "namespaceSelector: {matchExpressions: [{key: a, operator: %s}]}",
          "requiredLabels: %s");
  private static final List<String> CONNECTION =
      List.of(
          "bootstrapServers: %s",
          "clusterId: %s",
          "bootstrapServers: a, scan: {maxKeys: %s}",
          "bootstrapServers: a, tls: %s",
          "bootstrapServers: a, sasl: {mechanism: %s}",
          "bootstrapServers: a, namespaceSelector: {matchLabels: {a: %s}}");

  private final Random random = new Random(1);

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String generate(String id) {
    int roll = random.nextInt(20);
    String name = "name: " + (roll == 0 ? any(NAMES).formatted(id) : id);
    if (roll >= 16) {
      return resource(
          roll >= 18 ? "TopicPolicy" : "KafkaConnection",
          name,
          any(roll >= 18 ? POLICY : CONNECTION).formatted(any(ODD)));
    } else if (roll >= 11) {
      return resource(
          "KafkaTopic",
          name + ", " + any(METADATA).formatted(any(random.nextBoolean() ? WORDS : ODD)),
          "");
    }
    String spec =
        TOPIC.entrySet().stream()
            .filter(field -> random.nextInt(4) == 0)
            .map(
                field ->
                    field.getKey() + ": " + any(random.nextInt(8) == 0 ? ODD : field.getValue()))
            .collect(joining(", "));
    return resource("KafkaTopic", name, spec);
  }

  @Test
  void validateRefusesWhatTheApiServerDoesAndReadsTheRestAlike(@TempDir Path folder)
      throws IOException {
    Needs.realApiServer();
    Map<String, String> manifests = new TreeMap<>();
    for (int i = 0; i < MANIFESTS; i++) {
      String id = "parity%03d".formatted(i);
      manifests.put(id, generate(id));
      Files.writeString(folder.resolve(id + ".yaml"), manifests.get(id));
    }
    // Unlike apply, create prints each resource as it goes, whatever it refuses in between.
    String stored =
        Bed.shared()
            .kube()
            .kubectl("", "create", "--dry-run=server", "-o", "json", "-f", folder.toString())
            .stdout();
    Set<String> admitted =
        Pattern.compile("\"name\": \"(parity\\d{3})")
            .matcher(stored)
            .results()
            .map(found -> found.group(1))
            .collect(toSet());
    Map<String, DesiredTopic> served = new HashMap<>();
    topics(stored).forEach(topic -> served.put(topic.manifest().name(), topic.desired()));

    List<String> wronglyPassed = new ArrayList<>();
    List<String> misread = new ArrayList<>();
    int passed = 0;
    for (var manifest : manifests.entrySet()) {
      if (Cli.validate(manifest.getValue()).code() != 0) {
        continue;
      }
      passed++;
      if (!admitted.contains(manifest.getKey())) {
        wronglyPassed.add(manifest.getValue());
        continue;
      }
      for (DeclaredTopic ours : topics(manifest.getValue())) {
        if (!meaning(ours.desired()).equals(meaning(served.get(ours.manifest().name())))) {
          misread.add(manifest.getValue());
        }
      }
    }
    assertThat(wronglyPassed).isEmpty();
    assertThat(misread).isEmpty();
    assertThat(passed).as("manifests that are valid").isGreaterThan(MANIFESTS / 5);
    assertThat(MANIFESTS - admitted.size())
        .as("manifests that are refused")
        .isGreaterThan(MANIFESTS / 5);
  }

  private static List<?> meaning(DesiredTopic topic) {
    return Arrays.asList(
        topic.name(),
        topic.partitions(),
        topic.replicationFactor(),
        topic.keyed(),
        topic.mode(),
        topic.settings().values());
  }

  private static List<DeclaredTopic> topics(String text) {
    InputStream bytes = new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    return Inventory.read(List.of("-"), bytes, null).topics();
  }
}

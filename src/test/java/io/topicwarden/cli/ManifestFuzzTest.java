package io.topicwarden.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.topicwarden.cli.manifest.Kind;
import io.topicwarden.cli.yaml.YamlMap;
import io.topicwarden.cli.yaml.YamlWriter;
import io.topicwarden.fuzz.Examples;
import io.topicwarden.fuzz.Fuzz;
import io.topicwarden.fuzz.Shapes;
import io.topicwarden.fuzz.Slips;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever a file holds, a command gives a result or says what is wrong and where. */
class ManifestFuzzTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern WROTE = Pattern.compile("(?m)^Wrote (\\d+) manifest");

  /** Java's own words, and what would steer a terminal or is half a character. */
  private static final Pattern UNFIT =
      Pattern.compile("Exception|Error\\b|\tat |Optional\\[|[\\p{Cc}\\p{Cs}&&[^\n]]");

  private static final String STRIMZI =
      """
      apiVersion: kafka.strimzi.io/v1beta2
      kind: KafkaTopic
      metadata:
        name: profiles
        namespace: shop
        labels:
          strimzi.io/cluster: main
        annotations:
          strimzi.io/managed: "true"
          note: "on: call"
      spec:
        topicName: User_Profiles
        partitions: 12
        replicas: 3
        config:
          cleanup.policy: compact
          min.insync.replicas: 2
          retention.ms: 6.048e+08
          segment.bytes: "1073741824"
      """;

  private final List<Integer> codes = new ArrayList<>();

  @Test
  void validateGivesAVerdict() throws InterruptedException {
    Fuzz.run(
        1000,
        random -> new Slips(random).save(ours(random)),
        file -> {
          String format = List.of("text", "json", "markdown", "github").get(file.bytes.length % 4);
          Cli run = clear(Cli.run(file.bytes, false, "validate", "-", "-o", format));
          codes.add(run.code());
          assertThat(run.err()).isEmpty();
          if (format.equals("json")) {
            assertThat(run.json().get("valid").asBoolean()).isEqualTo(run.code() == 0);
          } else {
            assertThat(run.out()).contains(run.code() == 0 ? "Valid: 0 errors" : "<stdin>");
          }
        });
    assertSomeWereSound();
  }

  @Test
  void whatImportWritesCanBeReadBack() throws InterruptedException {
    Fuzz.run(
        700,
        random -> new Slips(random).save(strimzi(random) + "\n---\n" + strimzi(random)),
        file -> {
          Cli run = clear(Cli.run(file.bytes, false, "import", "--from-strimzi", "-"));
          codes.add(run.code());
          Matcher wrote = WROTE.matcher(run.err());
          if (run.code() != 0) {
            assertThat(run.err()).containsAnyOf(": error: ", "topicwarden import: ");
          }
          if (wrote.find()) {
            Cli back = clear(Cli.validate(run.out(), "-o", "json"));
            assertThat(back.json().get("topics").asText()).as(back.out()).isEqualTo(wrote.group(1));
            if (run.code() == 0) {
              // Names are taken over as they are. All else must be right, or have been reported.
              assertThat(back.json().get("diagnostics"))
                  .filteredOn(each -> each.get("level").asText().equals("error"))
                  .map(each -> each.get("field").asText())
                  .as(back.out())
                  .allMatch(field -> field.matches("metadata.*|spec.(topicName|connection)"));
            }
          } else {
            assertThat(run.exits(1).out()).isEmpty();
          }
        });
    assertSomeWereSound();
  }

  @Test
  void howAFileIsSavedChangesNothing() throws InterruptedException {
    Fuzz.run(
        100,
        ManifestFuzzTest::ours,
        text -> {
          Cli plain = Cli.validate(text);
          String windows = text.replace("\n", "\r\n");
          for (byte[] saved :
              List.of(("\ufeff" + windows).getBytes(UTF_8), text.getBytes(UTF_16))) {
            assertThat(Cli.run(saved, false, "validate", "-")).isEqualTo(plain);
          }
        });
  }

  /** Inputs that all fail early would try little of the program. */
  private void assertSomeWereSound() {
    assertThat(Collections.frequency(codes, 0)).isBetween(codes.size() / 50, codes.size() - 1);
  }

  private static Cli clear(Cli run) {
    assertThat(run.code()).isIn(0, 1);
    Matcher unfit = UNFIT.matcher(run.out() + run.err());
    assertThat(unfit.find() ? unfit.group() : null).as(run.err() + run.out()).isNull();
    return run;
  }

  /** A topic, often with a policy or a connection to be judged by. */
  private static String ours(Random random) {
    return Stream.of(Kind.values())
        .filter(kind -> kind == Kind.TOPIC || random.nextBoolean())
        .map(
            kind ->
                random.nextInt(3) == 0
                    ? Examples.text(random, kind)
                    : write(random, new Shapes(random).example(kind)))
        .collect(joining("\n---\n"));
  }

  private static String strimzi(Random random) {
    return write(random, new Shapes(random).change(Examples.tree(random, STRIMZI), new YamlMap()));
  }

  private static String write(Random random, JsonNode manifest) {
    if (random.nextInt(4) == 0) {
      return manifest.toPrettyString();
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    manifest
        .properties()
        .forEach(
            each -> fields.put(each.getKey(), JSON.convertValue(each.getValue(), Object.class)));
    return YamlWriter.write(List.of(), fields);
  }
}

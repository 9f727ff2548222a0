package io.topicwarden.cli.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.cli.print.Json;
import io.topicwarden.cli.yaml.YamlMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Generates the schemas for editors from the CRDs. Run with -Dupdate to write them. */
class SchemasTest {

  @ParameterizedTest
  @EnumSource(Kind.class)
  void theSchemaForEditorsIsCurrent(Kind kind) throws IOException {
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("$comment", "Generated from the CRD by: mvn test -Dtest=SchemasTest -Dupdate");
    schema.put("title", kind.toString());
    schema.putAll(forEditors(Schemas.of(kind)));
    Path file =
        Path.of("examples/gitops/schemas", kind.toString().toLowerCase(Locale.ROOT) + "_v1.json");
    if (Boolean.getBoolean("update")) {
      Files.writeString(file, Json.write(schema));
    }
    assertThat(file)
        .content()
        .as("run: mvn test -Dtest=SchemasTest -Dupdate")
        .isEqualTo(Json.write(schema));
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void validateKnowsEveryKeywordAndRuleOfTheCrd(Kind kind) {
    walk(Schemas.of(kind));
  }

  private static void walk(YamlMap schema) {
    assertThat(schema.keySet())
        .isSubsetOf(
            "description",
            "default",
            "type",
            "properties",
            "additionalProperties",
            "propertyNames",
            "items",
            "required",
            "enum",
            "pattern",
            "minimum",
            "maximum",
            "minLength",
            "maxLength",
            "minItems",
            "maxItems",
            "minProperties",
            "maxProperties",
            "x-kubernetes-map-type",
            "x-kubernetes-preserve-unknown-fields",
            "x-kubernetes-validations");
    if (schema.get("x-kubernetes-validations") instanceof List<?> rules) {
      assertThat(rules)
          .extracting(rule -> ((YamlMap) rule).text("rule"))
          .allMatch(CrossFieldRules::covers);
    }
    schema.map("properties").values().forEach(field -> walk((YamlMap) field));
    Stream.of("items", "additionalProperties")
        .filter(schema::containsKey)
        .forEach(key -> walk(schema.map(key)));
  }

  private static Map<String, Object> forEditors(YamlMap schema) {
    Map<String, Object> plain = new LinkedHashMap<>();
    schema.forEach(
        (keyword, value) -> {
          if (keyword.equals("properties")) {
            Map<String, Object> fields = new LinkedHashMap<>();
            schema
                .map(keyword)
                .forEach(
                    (name, field) ->
                        fields.put(
                            name,
                            name.equals("status")
                                ? Map.of("type", "object")
                                : forEditors((YamlMap) field)));
            plain.put(keyword, fields);
            plain.put("additionalProperties", false);
          } else if (keyword.equals("pattern")) {
            plain.put(keyword, forJavaScript((String) value));
          } else if (!keyword.startsWith("x-kubernetes-")) {
            plain.put(keyword, value instanceof YamlMap inner ? forEditors(inner) : value);
          }
        });
    return plain;
  }

  /** JavaScript has no (?i), so each letter of a word is given in both cases. */
  private static String forJavaScript(String pattern) {
    return pattern.contains("(?i)")
        ? Pattern.compile("(?<!\\\\)[a-z]")
            .matcher(pattern.replace("(?i)", ""))
            .replaceAll(
                letter -> "[" + letter.group() + letter.group().toUpperCase(Locale.ROOT) + "]")
        : pattern;
  }
}

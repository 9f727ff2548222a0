package io.topicwarden.fuzz;

import static io.topicwarden.fuzz.Fuzz.pick;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.topicwarden.cli.manifest.Kind;
import io.topicwarden.cli.manifest.Schemas;
import io.topicwarden.cli.yaml.YamlMap;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.topic.ConfigKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Changes a manifest's structure and values. A schema leads it to every field, mostly by type. */
public final class Shapes {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private static final List<String> KEYS =
      Stream.of(
              ConfigKeys.names().stream().sorted(),
              Stream.of(Hazard.values()).map(Hazard::toString),
              words(
                  """
                  time size partitions replicationFactor minInSyncReplicas cleanupPolicy
                  retention.time retention.size segment.time segment.size retention.hours
                  log.retention.hours log.retention.minutes log.cleaner.threads vendor.key
                  request.timeout.ms client.id items spec config kind << a.b a[0] a]
                  """))
          .flatMap(keys -> keys)
          .toList();

  private static final List<String> TEXTS =
      Stream.of(
              words(
                  """
                  Retain Delete Manage Observe Paused Enforce Warn Hold Allow Deny In NotIn Exists
                  DoesNotExist PLAIN SCRAM-SHA-512 OAUTHBEARER AWS_MSK_IAM Ready True InSync Held
                  compact delete compact,delete lz4 true false null unlimited default orders . ..
                  __consumer_offsets 7d 1h P7D PT0.5S P999999999999999999D 50Gi 8Ei 100m 0 -1 -0 1 3
                  1,5 .5 6.048e+08 1e999999999 1e-999999999 0e999999999 9223372036854775807
                  9223372036854775808 -9223372036854775808 NaN Infinity 0x10 010 1_000 ١٢ * ** a*b
                  ( [a- \\ (a+)+$ a{1001} ((a{100}){100}){100} ${namespace} {namespace} ${ {{a}} %s %
                  $1 ` | # : - --- 0:1 1,2 , İ ß 🔑 2027-01-09T14:05:00Z +1000000000-12-31T23:59:59Z
                  https://login.invalid/token
                  """),
              Stream.of(
                  "",
                  " ",
                  "\n",
                  "\t",
                  "\0",
                  "\u001b[2J",
                  "\u0085",
                  "\u00a0",
                  "\u2028",
                  "\ufeff",
                  "\"",
                  "'",
                  "RetentionCut retention.ms=1 until ",
                  "RetentionCut retention.ms=1 until 2027-01-09T14:05:00Z",
                  "TopicInUse topicId=a until +1000000000-12-31T23:59:59Z"))
          .flatMap(texts -> texts)
          .toList();

  private static final List<Long> INTEGERS =
      List.of(0L, 1L, 1L, 2L, 3L, 3L, -1L, -2L, 1L << 15, 1L << 31, Long.MAX_VALUE, Long.MIN_VALUE);
  private static final List<Double> FRACTIONS =
      List.of(0.5, -0.0, 3.0, 6.048e8, 1e19, Double.MAX_VALUE, Double.MIN_VALUE);

  private final Random random;

  public Shapes(Random random) {
    this.random = random;
  }

  /** An example of that kind, with a few changes. */
  public ObjectNode example(Kind kind) {
    return change(Examples.tree(random, Examples.text(random, kind)), Schemas.of(kind));
  }

  /** Changes it in place. Where the schema is empty, the fields that are there lead the way. */
  public ObjectNode change(ObjectNode manifest, YamlMap schema) {
    for (int left = random.nextInt(4); left >= 0; left--) {
      String part = pick(random, List.of("spec", "spec", "spec", "spec", "status", "metadata", ""));
      if (part.isEmpty()) {
        changeIn(manifest, schema);
      } else {
        changeAt(manifest, part, schema.map("properties").map(part));
      }
    }
    return manifest;
  }

  /** A value that mostly has the schema's type, and often keeps to its bounds. */
  public JsonNode fitting(YamlMap schema) {
    String type = requireNonNullElse(schema.text("type"), "");
    if (type.equals("object") || (schema.containsKey("properties") && random.nextInt(4) > 0)) {
      ObjectNode object = JSON.objectNode();
      List<?> required = schema.get("required") instanceof List<?> names ? names : List.of();
      for (String key : schema.map("properties").keySet()) {
        if (required.contains(key) || random.nextInt(3) > 0) {
          object.set(key, fitting(member(schema, key)));
        }
      }
      for (int n = schema.containsKey("properties") ? 0 : random.nextInt(4); n > 0; n--) {
        object.set(key(), fitting(schema.map("additionalProperties")));
      }
      return object;
    }
    return switch (type) {
      case "array" -> {
        ArrayNode array = JSON.arrayNode();
        random.ints(random.nextInt(4)).forEach(any -> array.add(fitting(schema.map("items"))));
        yield array;
      }
      case "string" -> JSON.textNode(fittingText(schema));
      case "integer" -> JSON.numberNode(fittingInteger(schema));
      case "boolean" -> JSON.booleanNode(random.nextBoolean());
      default -> any();
    };
  }

  private void changeIn(JsonNode node, YamlMap schema) {
    if (node instanceof ObjectNode object) {
      List<String> keys = new ArrayList<>(schema.map("properties").keySet());
      object.fieldNames().forEachRemaining(keys::add);
      boolean isNew =
          keys.isEmpty() || random.nextInt(schema.containsKey("properties") ? 20 : 3) == 0;
      String key = isNew ? key() : pick(random, keys);
      changeAt(object, key, member(schema, key));
    } else if (node instanceof ArrayNode array) {
      JsonNode item = array.path(random.nextInt(array.size() + 1));
      if (item.isContainerNode()) {
        changeIn(item, schema.map("items"));
      } else {
        array.insert(random.nextInt(array.size() + 1), value(schema.map("items")));
      }
    }
  }

  private void changeAt(ObjectNode parent, String key, YamlMap schema) {
    if (parent.path(key).isContainerNode() && random.nextInt(8) > 0) {
      changeIn(parent.get(key), schema);
    } else if (random.nextInt(10) == 0) {
      parent.remove(key);
    } else {
      parent.set(key, value(schema));
    }
  }

  private JsonNode value(YamlMap schema) {
    return random.nextInt(6) == 0 ? any() : fitting(schema);
  }

  private String fittingText(YamlMap schema) {
    String pattern = requireNonNullElse(schema.text("pattern"), "");
    if (pattern.isEmpty()) {
      return random.nextInt(4) == 0 ? key() : text();
    }
    List<String> matching = TEXTS.stream().filter(Pattern.compile(pattern).asPredicate()).toList();
    return matching.isEmpty() ? text() : pick(random, matching);
  }

  private long fittingInteger(YamlMap schema) {
    long least = schema.get("minimum") instanceof Number n ? n.longValue() : Long.MIN_VALUE;
    long most = schema.get("maximum") instanceof Number n ? n.longValue() : Long.MAX_VALUE;
    return Math.max(least, Math.min(most, pick(random, INTEGERS)));
  }

  private JsonNode any() {
    return switch (random.nextInt(16)) {
      case 0 -> JSON.nullNode();
      case 1 -> JSON.booleanNode(random.nextBoolean());
      case 2, 3, 4 -> JSON.numberNode(pick(random, INTEGERS));
      case 5 -> JSON.numberNode(pick(random, FRACTIONS));
      case 6 -> random.nextBoolean() ? JSON.arrayNode() : JSON.objectNode();
      case 7 -> JSON.arrayNode().add(any()).add(any());
      case 8 -> JSON.objectNode().set(key(), any());
      case 9 -> nested(pick(random, List.of(2, 10, 90, 200)));
      default -> JSON.textNode(text());
    };
  }

  private JsonNode nested(int depth) {
    JsonNode node = any();
    for (int i = 0; i < depth && node.toString().length() < 2000; i++) {
      node = random.nextBoolean() ? JSON.arrayNode().add(node) : JSON.objectNode().set("a", node);
    }
    return node;
  }

  private String key() {
    return random.nextInt(5) == 0 ? text() : pick(random, KEYS);
  }

  private String text() {
    String text = pick(random, TEXTS);
    return switch (random.nextInt(40)) {
      case 0 -> text.repeat(20_000 / (1 + text.length()));
      case 1 -> text.repeat(200 / (1 + text.length()));
      case 2, 3, 4, 5, 6, 7 -> text + pick(random, TEXTS);
      default -> text;
    };
  }

  private static YamlMap member(YamlMap schema, String key) {
    YamlMap named = schema.map("properties");
    return named.containsKey(key) ? named.map(key) : schema.map("additionalProperties");
  }

  private static Stream<String> words(String text) {
    return Stream.of(text.split("[ \n]"));
  }
}

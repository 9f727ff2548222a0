package io.topicwarden.cli.manifest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.topicwarden.cli.yaml.YamlMap;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Spelling;
import io.topicwarden.core.topic.Text;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Holds a resource against its schema, as the API server does. */
final class FieldCheck {
  private static final int MOST_ANNOTATION_BYTES = 256 << 10;
  private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

  /** Other tools' names for our fields. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "replicas", "replicationFactor",
          "minisr", "minInSyncReplicas",
          "configs", "config",
          "name", "topicName",
          "topic", "topicName");

  /** Unknown fields and wrong types. Their values are left out of the result. */
  final List<Problem> misfits = new ArrayList<>();

  /** Values of the right type that the schema refuses all the same. */
  final List<Problem> refusals = new ArrayList<>();

  /** The resource with only the fields that fit, which therefore bind to its Java type. */
  final Map<?, ?> fitting;

  FieldCheck(Kind kind, Manifest manifest) {
    fitting = object("", manifest.fields(), Schemas.of(kind));
    long annotationBytes = 0;
    for (var entry : manifest.metadata().map("annotations").texts().entrySet()) {
      annotationBytes +=
          (entry.getKey() + entry.getValue()).getBytes(StandardCharsets.UTF_8).length;
    }
    if (annotationBytes > MOST_ANNOTATION_BYTES) {
      refuse("metadata.annotations", "they are larger than 256 KiB together; shorten them");
    }
  }

  private @Nullable Object check(String path, @Nullable Object value, YamlMap schema) {
    String type = requireNonNullElse(schema.text("type"), "");
    if (type.isEmpty() && value != null) {
      return value instanceof Map<?, ?> map && schema.containsKey("properties")
          ? object(path, map, schema)
          : value;
    } else if (value instanceof Map<?, ?> map && type.equals("object")) {
      return object(path, map, schema);
    } else if (value instanceof List<?> list && type.equals("array")) {
      return array(path, list, schema);
    } else if (value instanceof String text && type.equals("string")) {
      string(path, text, schema);
    } else if (value instanceof Number number
        && (type.equals("number") || (type.equals("integer") && number instanceof Long))) {
      number(path, number, schema);
    } else if (!(value instanceof Boolean && type.equals("boolean"))) {
      misfits.add(new Problem(path, wrongType(value, type)));
      return null;
    }
    return value;
  }

  private Map<?, ?> object(String path, Map<?, ?> members, YamlMap schema) {
    int problems = misfits.size();
    YamlMap properties = schema.map("properties");
    YamlMap each = schema.map("additionalProperties");
    Map<String, @Nullable Object> kept = new LinkedHashMap<>();
    for (Map.Entry<?, ?> member : members.entrySet()) {
      String key = member.getKey().toString();
      Object value = member.getValue();
      boolean named = properties.containsKey(key);
      if (!named && each.isEmpty()) {
        if (schema.containsKey("x-kubernetes-preserve-unknown-fields")) {
          kept.put(key, value);
        } else {
          misfits.add(new Problem(child(path, Text.oneLine(key, 256)), unknown(key, properties)));
        }
        continue;
      }
      String field = named ? child(path, key) : path + "[" + Text.oneLine(key, 256) + "]";
      if (schema.containsKey("propertyNames")) {
        string(field, key, schema.map("propertyNames"));
      }
      Object fit = value == null ? null : check(field, value, named ? properties.map(key) : each);
      // The API server drops nulls. A config key with no value stays, to be warned of.
      if (fit != null || (!named && !each.containsKey("type"))) {
        kept.put(key, fit);
      }
    }
    if (schema.get("required") instanceof List<?> required) {
      for (Object key : required) {
        if (members.get(key) == null) {
          Object inner = properties.map(key.toString()).get("required");
          String with = inner instanceof List<?> names ? ", with " + Text.some(names, 10) : "";
          refuse(child(path, key.toString()), "it is required; add it" + with);
        }
      }
    }
    size(path, members.size(), schema, "Properties", "key");
    if (misfits.size() == problems
        && schema.get("x-kubernetes-validations") instanceof List<?> rules) {
      for (Object rule : rules) {
        crossField(path, kept, (YamlMap) rule);
      }
    }
    return kept;
  }

  private void crossField(String path, Map<?, ?> members, YamlMap rule) {
    if (CrossFieldRules.isBroken(requireNonNull(rule.text("rule")), members)) {
      String field = path + requireNonNullElse(rule.text("fieldPath"), "");
      refuse(field, requireNonNullElse(rule.text("message"), "it breaks a rule of the CRD"));
    }
  }

  private List<Object> array(String path, List<?> items, YamlMap schema) {
    List<Object> kept = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Object fit = check(path + "[" + i + "]", items.get(i), schema.map("items"));
      if (fit != null) {
        kept.add(fit);
      }
    }
    size(path, items.size(), schema, "Items", "item");
    return kept;
  }

  private void string(String path, String text, YamlMap schema) {
    if (!size(path, text.codePointCount(0, text.length()), schema, "Length", "character")) {
      return;
    }
    String pattern = schema.text("pattern");
    if (schema.get("enum") instanceof List<?> choices && !choices.contains(text)) {
      refuse(path, Text.quote(text) + " is not a choice; use " + Text.some(choices, 20));
    } else if (pattern != null
        && !PATTERNS.computeIfAbsent(pattern, FieldCheck::compile).matcher(text).find()) {
      String form = requireNonNullElse(schema.text("description"), "It must match " + pattern);
      refuse(path, Text.quote(text) + " is not allowed here. " + form);
    }
  }

  /** In Go, "$" does not match before a last line break. */
  private static Pattern compile(String pattern) {
    return Pattern.compile(pattern.replaceFirst("(?<!\\\\)\\$$", "\\\\z"));
  }

  private void number(String path, Number value, YamlMap schema) {
    if (schema.get("minimum") instanceof Number least
        && value.doubleValue() < least.doubleValue()) {
      refuse(path, value + " is too low; use " + least + " or more");
    } else if (schema.get("maximum") instanceof Number most
        && value.doubleValue() > most.doubleValue()) {
      refuse(path, value + " is too high; use " + most + " or less");
    }
  }

  private boolean size(String path, int size, YamlMap schema, String keyword, String noun) {
    if (schema.get("max" + keyword) instanceof Long most && size > most) {
      refuse(path, "it has " + Text.count(size, noun) + "; use at most " + most);
      return false;
    } else if (schema.get("min" + keyword) instanceof Long least && size < least) {
      refuse(path, "it has " + Text.count(size, noun) + "; give at least " + least);
      return false;
    }
    return true;
  }

  private void refuse(String path, String message) {
    refusals.add(new Problem(path, message));
  }

  private static String child(String path, String key) {
    return path.isEmpty() ? key : path + "." + key;
  }

  private static String unknown(String key, YamlMap properties) {
    if (key.indexOf('\u00a0') >= 0) {
      return "unknown field, as it has a no-break space; type plain ones";
    }
    Map<String, String> byLowerCase = new TreeMap<>(SYNONYMS);
    byLowerCase.values().removeIf(name -> !properties.containsKey(name));
    properties.keySet().forEach(name -> byLowerCase.put(name.toLowerCase(Locale.ROOT), name));
    for (String name : properties.keySet()) {
      if (properties.map(name).map("properties").containsKey(key) && !name.equals("status")) {
        return "unknown field here; indent it under " + name;
      }
    }
    if (key.contains(".") && properties.containsKey("config")) {
      return "unknown field; Kafka's keys go under config";
    }
    return Spelling.nearest(key.toLowerCase(Locale.ROOT), byLowerCase.keySet())
        .map(near -> "unknown field; did you mean " + byLowerCase.get(near) + "?")
        .orElseGet(
            () -> "unknown field; the fields here are " + Text.some(properties.keySet(), 20));
  }

  private static String wrongType(@Nullable Object value, String type) {
    boolean single = value != null && !(value instanceof Map) && !(value instanceof List);
    String found =
        value instanceof String text
            ? "the text " + Text.quote(text)
            : single
                ? String.valueOf(value)
                : value == null ? "nothing" : value instanceof Map ? "a map" : "a list";
    return switch (type) {
      case "string" ->
          "expected text, not " + found + (single ? "; put it in quotes" : "; give a single value");
      case "integer", "number" ->
          "expected a whole number, not " + found + "; write digits only, with no quotes";
      case "boolean" -> "expected true or false, not " + found + "; write one, with no quotes";
      case "array" -> "expected a list, not " + found + "; write it as [a, b]";
      case "object" -> "expected a map, not " + found + "; write 'key: value' lines, indented";
      default -> "expected a value, not " + found + "; give one or remove it";
    };
  }
}

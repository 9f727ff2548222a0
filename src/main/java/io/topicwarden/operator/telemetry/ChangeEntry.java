package io.topicwarden.operator.telemetry;

import static java.util.stream.Collectors.joining;

import io.topicwarden.core.plan.Change;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One change made to Kafka. Log it as the only argument: it reads as a sentence in a text log, and
 * gives its fields to a JSON log.
 */
public record ChangeEntry(
    String resource, String connection, String topic, Change change, String why) {

  /** Values are as Kafka has them. Null stands for no topic, or for no override. */
  Map<String, @Nullable Object> fields() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("resource", resource);
    fields.put("connection", connection);
    fields.put("topic", topic);
    if (change instanceof Change.Configure configure) {
      describe(fields, configure.key(), configure.from(), configure.to());
    } else if (change instanceof Change.AddPartitions add) {
      describe(fields, "partitions", add.from(), add.to());
    } else if (change instanceof Change.Replicate replicate) {
      describe(fields, "replicationFactor", replicate.from(), replicate.to());
    } else if (change instanceof Change.Delete delete) {
      describe(fields, "delete", delete.topicId(), null);
    } else if (change instanceof Change.Create create) {
      Map<String, Object> settings = new TreeMap<>(create.config());
      settings.put("partitions", Objects.toString(create.partitions(), "default"));
      settings.put("replicationFactor", Objects.toString(create.replicationFactor(), "default"));
      String all = settings.entrySet().stream().map(Object::toString).collect(joining(" "));
      describe(fields, "create", null, all);
    }
    fields.put("why", why);
    return fields;
  }

  @Override
  public String toString() {
    return resource + ": topic " + topic + ": " + change.describe() + " (" + why + ")";
  }

  /** Always as text: a log store gives each field one type. */
  private static void describe(
      Map<String, @Nullable Object> fields,
      String what,
      @Nullable Object from,
      @Nullable Object to) {
    fields.put("change", what);
    fields.put("from", from == null ? null : from.toString());
    fields.put("to", to == null ? null : to.toString());
  }
}

package io.topicwarden.cli.imports;

import io.topicwarden.api.Api;
import io.topicwarden.cli.manifest.Kind;
import io.topicwarden.cli.manifest.Wire;
import io.topicwarden.cli.yaml.YamlWriter;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A KafkaTopic manifest in the making. */
public final class Draft {
  private static final List<String> FIELD_ORDER =
      List.of(
          "connection",
          "topicName",
          "mode",
          "partitions",
          "replicationFactor",
          "minInSyncReplicas",
          "cleanupPolicy",
          "keyed",
          "retention",
          "segment",
          "config",
          "ignoreConfig");

  private final String name;
  private final Map<String, Object> metadata = new LinkedHashMap<>();
  private final Map<String, Object> spec =
      new TreeMap<>(Comparator.comparing(FIELD_ORDER::indexOf));
  private final Map<String, Map<String, Object>> groups = new HashMap<>();
  private final List<String> ignored = new ArrayList<>();
  private final List<String> comments = new ArrayList<>();

  Draft(String name, String topicName, @Nullable String namespace) {
    this.name = name;
    metadata.put("name", name);
    if (namespace != null) {
      metadata.put("namespace", namespace);
    }
    set("topicName", topicName.equals(name) ? null : topicName);
  }

  public String name() {
    return name;
  }

  public @Nullable String namespace() {
    return (String) metadata.get("namespace");
  }

  public boolean isObserved() {
    return "Observe".equals(spec.get("mode"));
  }

  /** As the operator will read it. */
  public DesiredTopic desired() {
    return DesiredTopic.read(name, Wire.topic(new HashMap<>(spec)));
  }

  public String yaml() {
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("apiVersion", Api.API_VERSION);
    document.put("kind", Kind.TOPIC.toString());
    document.put("metadata", metadata);
    document.put("spec", spec);
    return YamlWriter.write(comments, document);
  }

  void describe(String field, Map<String, String> entries) {
    if (!entries.isEmpty()) {
      metadata.put(field, entries);
    }
  }

  /** Sets a field, such as "partitions" or "retention.time". Null leaves it out. */
  void set(String field, @Nullable Object value) {
    int dot = field.indexOf('.');
    if (value != null && dot < 0) {
      spec.put(field, value);
    } else if (value != null) {
      String group = field.substring(0, dot);
      // Time before size, and Kafka's keys by name.
      Comparator<String> order =
          group.equals("config") ? Comparator.naturalOrder() : Comparator.reverseOrder();
      Map<String, Object> members = groups.computeIfAbsent(group, any -> new TreeMap<>(order));
      members.put(field.substring(dot + 1), value);
      spec.put(group, members);
    }
  }

  /** Declares a Kafka key in its tidiest spelling; false where none reads back as that value. */
  boolean declare(String key, String value, Spellings spellings) {
    // The CRD refuses this in the typed field, even in a resource that only observes.
    boolean aboveFactor =
        key.equals(ConfigKeys.MIN_ISR)
            && spec.get("replicationFactor") instanceof Long factor
            && new Settings(Map.of(key, value)).number(key).orElse(0) > factor;
    Optional<Spellings.Spelled> spelled = spellings.of(key, value, !aboveFactor);
    spelled.ifPresent(found -> set(found.field(), found.value()));
    return spelled.isPresent();
  }

  void ignore(String key) {
    ignored.add(key);
    spec.put("ignoreConfig", ignored);
  }

  void comment(String line) {
    comments.add(line);
  }

  /** The operator would refuse to manage it, so it is to watch only, until a person decides. */
  void observeBecause(List<?> reasons) {
    spec.putIfAbsent("mode", "Observe");
    comment("Not managed until this is resolved; then remove 'mode':");
    reasons.forEach(reason -> comment("  " + reason));
  }
}

package io.topicwarden.cli.imports;

import io.topicwarden.cli.UserError;
import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Diagnostic.Level;
import io.topicwarden.cli.manifest.Manifest;
import io.topicwarden.cli.yaml.YamlMap;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Globs;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Converts Strimzi's KafkaTopics. Its API versions all have the same spec. */
public final class FromStrimzi {
  private static final String CLUSTER = "strimzi.io/cluster";
  private static final List<String> FIELDS =
      List.of("topicName", "partitions", "replicas", "config");

  /** These are about the old resource, or mean something to Strimzi only. */
  private static final Globs DROPPED_ANNOTATIONS =
      Globs.of(
          List.of(
              "strimzi.io/*",
              "kubectl.kubernetes.io/last-applied-configuration",
              "argocd.argoproj.io/tracking-id"));

  private final @Nullable String namespace;
  private final @Nullable String connection;
  private final Consumer<Diagnostic> diagnostics;
  private final Spellings spellings = new Spellings();
  private final Map<Draft, String> clusters = new LinkedHashMap<>();

  public FromStrimzi(
      @Nullable String namespace, @Nullable String connection, Consumer<Diagnostic> diagnostics) {
    this.namespace = namespace;
    this.connection = connection;
    this.diagnostics = diagnostics;
  }

  public static String topicName(Manifest source) {
    Object written = source.fields().map("spec").get("topicName");
    return written == null ? source.name() : written.toString();
  }

  /** What cannot be converted is reported, and kept as written where it can be. */
  public void add(Manifest source) {
    source.remarks().forEach(diagnostics);
    YamlMap spec = source.fields().map("spec");
    if (source.name().isEmpty()) {
      diagnostics.accept(source.error("metadata.name", "expected text; give the resource a name"));
      return;
    } else if (!isText(source, "metadata.namespace", source.metadata().get("namespace"))
        || !isText(source, "spec.topicName", spec.get("topicName"))) {
      return; // Any guess would name another topic: a bare 1.10 reads as 1.1, and no as false.
    } else if (source.metadata().get("deletionTimestamp") != null) {
      Problem leftOut =
          new Problem("metadata.deletionTimestamp", "it is being deleted, so it is left out");
      diagnostics.accept(source.say(Level.WARNING, leftOut));
      return;
    }
    checkShape(source, spec);
    Draft draft = new Draft(source.name(), topicName(source), source.namespaceOr(namespace));
    Map<String, String> labels = texts(source, "labels");
    Map<String, String> annotations = texts(source, "annotations");
    mode(annotations, draft);
    annotations.keySet().removeIf(DROPPED_ANNOTATIONS::matches);
    draft.describe("labels", labels);
    draft.describe("annotations", annotations);
    draft.set("partitions", count(source, "partitions"));
    draft.set("replicationFactor", count(source, "replicas"));
    spec.map("config").forEach((key, value) -> configure(draft, key, value));
    review(source, draft);
    clusters.put(draft, labels.getOrDefault(CLUSTER, ""));
  }

  /** The Strimzi clusters that the topics are on, where that takes a connection for each. */
  public Set<String> separateClusters() {
    Set<String> named = new TreeSet<>(clusters.values());
    named.remove("");
    return named.size() > 1 ? named : Set.of();
  }

  public List<Draft> drafts() {
    Set<String> separate = separateClusters();
    if (connection != null && !separate.isEmpty()) {
      throw new UserError(
          "the topics are on the clusters %s, which one --connection cannot stand for; convert one cluster at a time, or leave it out"
              .formatted(Text.some(separate, 10)));
    }
    clusters.forEach(
        (draft, cluster) ->
            draft.set("connection", separate.contains(cluster) ? cluster : connection));
    return List.copyOf(clusters.keySet());
  }

  private void checkShape(Manifest source, YamlMap spec) {
    for (String field : spec.keySet()) {
      if (!FIELDS.contains(field)) {
        diagnostics.accept(
            source.error(
                "spec." + field, "Strimzi has no such field; use " + String.join(", ", FIELDS)));
      }
    }
    BiConsumer<String, @Nullable Object> requireMap =
        (field, value) -> {
          if (value != null && !(value instanceof Map)) {
            diagnostics.accept(
                source.error(field, "expected a map; write 'key: value' lines, indented"));
          }
        };
    requireMap.accept("metadata.labels", source.metadata().get("labels"));
    requireMap.accept("metadata.annotations", source.metadata().get("annotations"));
    requireMap.accept("spec", source.fields().get("spec"));
    requireMap.accept("spec.config", spec.get("config"));
  }

  private static void mode(Map<String, String> annotations, Draft draft) {
    if ("true".equalsIgnoreCase(annotations.get("strimzi.io/pause-reconciliation"))) {
      draft.set("mode", "Paused");
      draft.comment("Paused, as it was in Strimzi.");
    } else if ("false".equals(annotations.get("strimzi.io/managed"))) {
      draft.set("mode", "Observe");
      draft.comment("Observed only, as Strimzi did not manage it.");
    }
  }

  private @Nullable Long count(Manifest source, String field) {
    Object written = source.fields().map("spec").get(field);
    if (written != null && !(written instanceof Long)) {
      diagnostics.accept(
          source.error("spec." + field, "expected a whole number; write digits only"));
    }
    return written instanceof Long count ? count : null;
  }

  private void configure(Draft draft, String key, @Nullable Object written) {
    try {
      if (written == null
          || draft.declare(key, ConfigKeys.named(key).canonical(written), spellings)) {
        return;
      }
    } catch (BadValue e) {
      // The review reports it.
    }
    draft.set("config." + key, written);
  }

  private void review(Manifest source, Draft draft) {
    if (new Settings(draft.desired().settings().values()).compacts()) {
      draft.set("keyed", true);
    }
    DesiredTopic desired = draft.desired();
    for (Problem error : desired.errors()) {
      draft.comment("To fix: " + error);
      diagnostics.accept(
          source.error(error.field().replace("replicationFactor", "replicas"), error.message()));
    }
    desired.warnings().forEach(warning -> diagnostics.accept(source.say(Level.WARNING, warning)));
    List<Problem> broken = new ArrayList<>(Review.offline(desired, Policy.NONE).errors());
    broken.removeAll(desired.errors());
    if (!broken.isEmpty()) {
      draft.observeBecause(broken);
    }
  }

  /** A bare {@code false} or {@code 1} is meant as text here. */
  private Map<String, String> texts(Manifest source, String field) {
    Map<String, String> texts = new LinkedHashMap<>();
    source
        .metadata()
        .map(field)
        .forEach(
            (key, value) -> {
              String path = "metadata.%s[%s]".formatted(field, Text.oneLine(key, 256));
              if (value instanceof Boolean
                  || value instanceof Long
                  || isText(source, path, value)) {
                texts.put(key, Objects.toString(value, ""));
              }
            });
    return texts;
  }

  /** Or absent. Reports anything else. */
  private boolean isText(Manifest source, String field, @Nullable Object value) {
    boolean text = value == null || value instanceof String;
    if (!text) {
      diagnostics.accept(source.error(field, "expected text; give one value, in quotes"));
    }
    return text;
  }
}

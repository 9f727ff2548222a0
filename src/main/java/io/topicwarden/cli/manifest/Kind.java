package io.topicwarden.cli.manifest;

import io.topicwarden.api.Api;
import io.topicwarden.cli.yaml.YamlMap;
import io.topicwarden.core.topic.Spelling;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Our kinds of resource. */
public enum Kind {
  TOPIC("KafkaTopic", "kafkatopics"),
  CONNECTION("KafkaConnection", "kafkaconnections"),
  POLICY("TopicPolicy", "topicpolicies");

  private static final List<String> LABELS = Stream.of(values()).map(Kind::toString).toList();

  private final String label;
  private final String plural;

  Kind(String label, String plural) {
    this.label = label;
    this.plural = plural;
  }

  static Optional<Kind> of(Manifest manifest) {
    int index = LABELS.indexOf(manifest.kind());
    return index >= 0 && manifest.apiVersion().equals(Api.API_VERSION)
        ? Optional.of(values()[index])
        : Optional.empty();
  }

  /** What is wrong with a document that is none of ours as written, but clearly meant as one. */
  static List<Diagnostic> slips(Manifest manifest) {
    Object value = manifest.document().value();
    if (!(value instanceof YamlMap fields)) {
      return value.toString().contains(Api.API_VERSION) && !isPatch(value)
          ? List.of(manifest.error("", NO_MAPPING))
          : List.of();
    } else if (manifest.kind().equals("List")
        && !fields.containsKey("items")
        && fields.size() > 2) {
      return List.of(manifest.error("items", "a List has its resources under items"));
    }
    String apiVersion = manifest.apiVersion();
    String group = apiVersion.toLowerCase(Locale.ROOT).replaceFirst("/.*", "");
    Optional<String> meant = nearest(manifest.kind());
    boolean ourGroup =
        group.contains("topicwarden")
            || Spelling.nearest(group, List.of(Api.GROUP, "topicwarden")).isPresent()
            || (apiVersion.isEmpty() && fields.containsValue(Api.API_VERSION));
    if (!ourGroup && (meant.isEmpty() || group.contains("."))) {
      return List.of();
    }
    List<Diagnostic> slips = new ArrayList<>();
    if (!apiVersion.equals(Api.API_VERSION)) {
      slips.add(slip(manifest, "apiVersion", apiVersion, Api.API_VERSION));
    }
    if (!LABELS.contains(manifest.kind())) {
      slips.add(slip(manifest, "kind", manifest.kind(), meant.orElse(String.join(" or ", LABELS))));
    }
    return slips;
  }

  private static final String NO_MAPPING =
      "a resource is a mapping of apiVersion, kind, metadata and spec; put '---' between several,"
          + " or make them the items of a List";

  /** A JSON patch for kustomize may name our API too. */
  private static boolean isPatch(Object value) {
    return value instanceof List<?> items
        && items.stream().allMatch(item -> item instanceof Map<?, ?> map && map.containsKey("op"));
  }

  private static Optional<String> nearest(String kind) {
    String lower = kind.toLowerCase(Locale.ROOT);
    return LABELS.stream()
        .filter(each -> Spelling.nearest(lower, List.of(each.toLowerCase(Locale.ROOT))).isPresent())
        .findFirst();
  }

  private static Diagnostic slip(Manifest manifest, String field, String written, String right) {
    String cause = written.isEmpty() ? "it is missing" : Text.quote(written) + " is not known";
    return manifest.error(field, "%s; write %s: %s".formatted(cause, field, right));
  }

  String crd() {
    return "/crds/" + plural + ".yaml";
  }

  @Override
  public String toString() {
    return label;
  }
}

package io.topicwarden.core.policy;

import io.topicwarden.core.policy.WrittenPolicy.LabelSelector;
import io.topicwarden.core.topic.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The topics that a policy selects. A null part selects all. */
record Scope(
    @Nullable LabelSelector namespaces,
    @Nullable LabelSelector topics,
    @Nullable List<String> connections) {
  private static final String NAME_LABEL = "kubernetes.io/metadata.name";

  enum Match {
    YES,
    NO,
    /** It depends on namespace labels that are not known. */
    PERHAPS
  }

  /** A part that cannot be read selects all, so that a slip frees no topic. */
  static Scope read(WrittenPolicy.Spec spec, List<Problem> errors) {
    List<String> connections = spec.connections();
    return new Scope(
        sound("spec.namespaceSelector", spec.namespaceSelector(), errors),
        sound("spec.topicSelector", spec.topicSelector(), errors),
        connections == null || connections.isEmpty() ? null : connections);
  }

  Match ofNamespace(Placement topic) {
    if (namespaces == null) {
      return Match.YES;
    }
    Map<String, String> known = topic.namespaceLabels();
    if (known == null) {
      known = topic.namespace() == null ? Map.of() : Map.of(NAME_LABEL, topic.namespace());
      if (!known.keySet().containsAll(namespaces.keys())) {
        return Match.PERHAPS;
      }
    }
    return namespaces.matches(known) ? Match.YES : Match.NO;
  }

  /** Whether it selects a topic of a namespace that it selects. */
  boolean covers(Map<String, String> labels, String connection) {
    return (topics == null || topics.matches(labels))
        && (connections == null || connections.contains(connection));
  }

  private static @Nullable LabelSelector sound(
      String field, @Nullable LabelSelector selector, List<Problem> errors) {
    Optional<String> flaw = selector == null ? Optional.empty() : selector.flaw();
    flaw.ifPresent(message -> errors.add(new Problem(field, message)));
    return flaw.isPresent() ? null : selector;
  }
}

package io.topicwarden.core.policy;

import io.topicwarden.core.topic.WrittenSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A TopicPolicy, as YAML or JSON gave it. */
public interface WrittenPolicy {
  String name();

  Spec written();

  /** Its spec. */
  interface Spec {
    @Nullable LabelSelector namespaceSelector();

    @Nullable LabelSelector topicSelector();

    @Nullable List<String> connections();

    @Nullable Long priority();

    @Nullable String enforcement();

    @Nullable Defaults defaults();

    @Nullable List<? extends Bounds> limits();

    @Nullable Names names();

    @Nullable List<String> requiredLabels();

    @Nullable Counts quota();

    @Nullable Boolean allowAdoption();

    @Nullable Boolean allowTakeover();

    @Nullable Boolean allowDelete();

    @Nullable Map<String, String> hazards();
  }

  /** A Kubernetes label selector. */
  interface LabelSelector {
    boolean matches(Map<String, String> labels);

    /** The labels that it looks at. */
    Set<String> keys();

    /** Why Kubernetes would refuse it as a selector, if so. */
    Optional<String> flaw();
  }

  /** What a topic gets where its spec is silent. */
  interface Defaults extends WrittenSettings {
    @Nullable Long partitions();

    @Nullable Long replicationFactor();

    @Nullable Boolean rollOut();
  }

  /** One limit. */
  interface Bounds {
    @Nullable String setting();

    @Nullable Object min();

    @Nullable Object max();

    @Nullable List<Object> allowed();

    @Nullable String enforcement();

    @Nullable Boolean declaredOnly();

    @Nullable String onlyFor();
  }

  /** What topics may be called. */
  interface Names {
    @Nullable List<String> patterns();

    @Nullable String hint();
  }

  /** A quota. */
  interface Counts {
    @Nullable Long topics();

    @Nullable Long partitions();
  }
}

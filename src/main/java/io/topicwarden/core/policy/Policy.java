package io.topicwarden.core.policy;

import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Problem;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every policy that selects one topic, combined. The defaults here are those of no policy. */
public interface Policy {
  Policy NONE = new Policy() {};

  /**
   * What a topic gets where its spec is silent.
   *
   * @param config applied at creation, and then remembered
   * @param rolledOut the part of {@code config} that existing topics get too
   */
  record Defaults(
      @Nullable Integer partitions,
      @Nullable Integer replicationFactor,
      Map<String, String> config,
      Map<String, String> rolledOut) {
    public static final Defaults NONE = new Defaults(null, null, Map.of(), Map.of());
  }

  /** Violations block a change; warnings do not. */
  record Judgement(List<Problem> violations, List<Problem> warnings) {
    public static final Judgement CLEAN = new Judgement(List.of(), List.of());
  }

  default Defaults defaults(DesiredTopic desired) {
    return Defaults.NONE;
  }

  /**
   * Judges the state that a plan ends in.
   *
   * @param adopting whether the topic exists and this resource does not own it yet
   */
  default Judgement judge(Subject topic, boolean adopting) {
    return Judgement.CLEAN;
  }

  default Hazard.Handling handling(Hazard hazard) {
    return Hazard.Handling.HOLD;
  }

  default boolean allowsAdoption() {
    return true;
  }

  /** Whether a resource may take a topic over from one in another namespace. */
  default boolean allowsTakeover() {
    return false;
  }

  default boolean allowsDelete() {
    return true;
  }
}

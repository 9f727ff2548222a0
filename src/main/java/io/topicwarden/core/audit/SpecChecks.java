package io.topicwarden.core.audit;

import io.topicwarden.core.audit.Finding.Severity;
import io.topicwarden.core.plan.Change;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.policy.Citation;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A live topic against the rules, the policies and its manifest. */
public final class SpecChecks {
  /** A caution about one of these means that a single failure costs writes or records. */
  private static final Set<String> DURABILITY =
      Set.of(
          "spec.replicationFactor",
          "spec.minInSyncReplicas",
          "spec.config[" + ConfigKeys.MIN_ISR + "]",
          "spec.config[" + ConfigKeys.UNCLEAN_ELECTION + "]");

  private SpecChecks() {}

  /**
   * From the review of a spec that describes the topic as it is.
   *
   * @param manifest where the topic is declared, if anywhere
   */
  public static List<Finding> asItIs(String topic, Review review, @Nullable String manifest) {
    List<Finding> found = new ArrayList<>();
    for (Problem broken : review.errors()) {
      found.add(finding(Severity.CRITICAL, "Rule", topic, broken, manifest));
    }
    for (Problem violation : review.violations()) {
      found.add(finding(Severity.WARNING, "Policy", topic, violation, manifest));
    }
    for (Problem warning : review.warnings()) {
      boolean enforced = Citation.TOLERATED.isIn(warning.message());
      boolean cited = enforced || Citation.ADVISED.isIn(warning.message());
      boolean grave = cited ? enforced : DURABILITY.contains(warning.field());
      found.add(
          finding(
              grave ? Severity.WARNING : Severity.INFO,
              cited ? "Policy" : "Caution",
              topic,
              warning,
              manifest));
    }
    return found;
  }

  public static Optional<Finding> drift(String topic, List<Change> changes, String manifest) {
    if (changes.isEmpty()) {
      return Optional.empty();
    }
    boolean missing = changes.get(0) instanceof Change.Create;
    return Optional.of(
        new Finding(
            Severity.WARNING,
            missing ? "Missing" : "Drift",
            topic,
            missing
                ? "it is declared, and Kafka does not have it"
                : "the manifest would change " + Change.describeAll(changes),
            "apply " + manifest + " after a look at 'topicwarden plan', or correct it"));
  }

  public static Finding noManifest(String topic) {
    return new Finding(
        Severity.WARNING,
        "NoManifest",
        topic,
        "no manifest declares it",
        "write one with: topicwarden import --include=" + topic);
  }

  private static Finding finding(
      Severity severity, String check, String topic, Problem problem, @Nullable String manifest) {
    String fix =
        manifest == null
            ? "import the topic, and change " + problem.field()
            : "change " + problem.field() + " in " + manifest;
    return new Finding(
        severity, check, topic, problem.message().replace("not from this spec", "inherited"), fix);
  }
}

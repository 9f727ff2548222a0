package io.topicwarden.core.plan;

import io.topicwarden.core.hazards.Approval;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.rules.Cautions;
import io.topicwarden.core.rules.Rules;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Settings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that is wrong with a spec, as far as can be told without its records.
 *
 * @param errors unreadable values and broken rules
 * @param violations what a policy forbids
 */
public record Review(List<Problem> errors, List<Problem> violations, List<Problem> warnings) {
  static final Review CLEAN = new Review(List.of(), List.of(), List.of());

  /** With no Kafka at hand. A connection may free a protected name, so that is only a warning. */
  public static Review offline(DesiredTopic desired, Policy policy) {
    return of(Situation.offline(desired, policy));
  }

  /** The part of a plan that needs no evidence. */
  public static Review of(Situation situation) {
    List<Change> changes = Target.of(situation).changes(situation, Settings.UNKNOWN);
    return of(situation, new Outlook(situation, situation.cluster()).subjects(changes));
  }

  static Review of(Situation situation, List<Subject> subjects) {
    Set<Problem> errors = new LinkedHashSet<>(situation.desired().errors());
    Set<Problem> violations = new LinkedHashSet<>();
    Set<Problem> warnings = new LinkedHashSet<>(aboutTheSpec(situation));
    for (Subject subject : subjects) {
      // A create that was begun accounts only for a topic that is just as it would have made it.
      boolean created = situation.memory().creating() && subject.after().equals(subject.before());
      boolean adopting = situation.live() != null && !situation.isOwned() && !created;
      errors.addAll(Rules.check(subject));
      warnings.addAll(Cautions.check(subject));
      Policy.Judgement judgement = situation.policy().judge(subject, adopting);
      violations.addAll(judgement.violations());
      warnings.addAll(judgement.warnings());
    }
    return new Review(List.copyOf(errors), List.copyOf(violations), List.copyOf(warnings));
  }

  /** Why nothing may be planned, if so. */
  public Optional<Standing> refusal() {
    if (errors.isEmpty() && violations.isEmpty()) {
      return Optional.empty();
    }
    Reason reason = errors.isEmpty() ? Reason.POLICY_VIOLATION : Reason.INVALID_SPEC;
    return Optional.of(
        reason.because(Problem.join(Stream.concat(errors.stream(), violations.stream()).toList())));
  }

  private static List<Problem> aboutTheSpec(Situation situation) {
    DesiredTopic desired = situation.desired();
    List<Problem> warnings = new ArrayList<>(desired.warnings());
    if (situation.reserved().protects(desired.name())) {
      warnings.add(
          new Problem(
              "spec.topicName",
              desired.name() + " is protected unless the connection's protectedTopics frees it"));
    }
    for (String key : desired.settings().values().keySet()) {
      if (situation.ignores(key)) {
        warnings.add(
            new Problem(
                desired.settings().fieldOf(key), "ignoreConfig matches it, so it is not set"));
      }
    }
    for (int i = 0; i < desired.approvals().size(); i++) {
      if (Approval.parse(desired.approvals().get(i)).isEmpty()) {
        warnings.add(
            new Problem(
                "spec.approvals[" + i + "]",
                "this approves nothing; copy the text of status.held[].approval as it is"));
      }
    }
    return warnings;
  }
}

package io.topicwarden.core.policy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Text;
import io.topicwarden.core.topic.TopicNames;
import io.topicwarden.core.topic.TopicState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Sorts what one topic breaks into what stops its plan and what is only reported. */
final class Hearing {
  private final Subject topic;
  private final boolean adopting;
  private final Placement placement;
  private final Past past;
  private final Set<String> rolledOut;

  /** Null unless the resource owns a live topic: a new resource must comply in full. */
  private final @Nullable TopicState before;

  private final boolean owned;
  private final List<Problem> violations = new ArrayList<>();
  private final List<Problem> warnings = new ArrayList<>();

  Hearing(Subject topic, boolean adopting, Placement placement, Past past, Set<String> rolledOut) {
    this.topic = topic;
    this.adopting = adopting;
    this.placement = placement;
    this.past = past;
    this.rolledOut = rolledOut;
    before = adopting ? null : topic.before();
    owned = before != null || (past.owned() && !adopting);
  }

  Policy.Judgement judgement() {
    return new Policy.Judgement(violations, warnings);
  }

  /** Without {@code sure}, the policy may not select the topic at all. */
  void hear(Terms policy, boolean sure) {
    Clerk clerk = new Clerk(policy.name, sure);
    for (Limit limit : policy.limits) {
      limit.check(topic).ifPresent(problem -> clerk.file(problem, limit.enforced(), isOld(limit)));
    }
    badName(policy).ifPresent(problem -> clerk.file(problem, policy.enforced, owned));
    for (String label : requireNonNullElse(policy.spec.requiredLabels(), List.<String>of())) {
      if (label != null && requireNonNullElse(placement.labels().get(label), "").isEmpty()) {
        clerk.file(
            new Problem(
                "metadata.labels", "the label " + Text.quote(label) + " is missing; add it"),
            policy.enforced,
            owned && !past.labelsRemoved().contains(label));
      }
    }
    if (adopting
        && topic.desired().mode() == Mode.MANAGE
        && Boolean.FALSE.equals(policy.spec.allowAdoption())) {
      clerk.file(
          new Problem(
              "spec.topicName",
              "the topic exists already, and adoption is not allowed; choose another name"),
          policy.enforced,
          false);
    }
    if (topic.desired().deleteWithResource() && Boolean.FALSE.equals(policy.spec.allowDelete())) {
      clerk.file(
          new Problem("spec.deletionPolicy", "Delete is not allowed; use Retain"),
          policy.enforced,
          isRepair());
    }
    if (policy.isBroken() && fallsInAGap(policy.gaps)) {
      clerk.file(
          new Problem(
              "spec",
              "the policy cannot be read, so this cannot be checked against it; its status says"
                  + " what its owner must fix"),
          policy.enforcesAnything,
          false);
    }
  }

  /** Only a new topic or more partitions need room, so a lowered quota stops nothing else. */
  void askForRoom(IntFunction<List<Usage.Excess>> room) {
    int wanted = requireNonNullElse(topic.after().partitions(), 1);
    boolean grows = before == null || wanted > requireNonNullElse(before.partitions(), 0);
    if (grows && topic.desired().mode() == Mode.MANAGE) {
      for (Usage.Excess excess : room.apply(wanted)) {
        new Clerk(excess.quota().policy, true)
            .file(excess.problem(), excess.quota().enforced, false);
      }
    }
  }

  private boolean isRepair() {
    return owned && past.unedited();
  }

  /** Drift may have taken the topic inside a limit that its accepted spec is outside of. */
  private boolean isOld(Limit limit) {
    Setting setting = limit.setting();
    boolean fromRollOut =
        rolledOut.contains(setting.name()) && !setting.isDeclaredIn(topic.desired());
    return (before != null && limit.isNoWorse(before, topic.after()))
        || (isRepair() && !fromRollOut);
  }

  private Optional<Problem> badName(Terms policy) {
    String name = topic.desired().name();
    String namespace = placement.namespace();
    if (policy.names.isEmpty()
        || !TopicNames.isLegal(name)
        || policy.names.stream().anyMatch(pattern -> pattern.matches(name, namespace))) {
      return Optional.empty();
    }
    String hint = requireNonNull(policy.spec.names()).hint();
    return Optional.of(
        new Problem(
            "spec.topicName",
            "the name %s must match %s%s"
                .formatted(
                    name,
                    Text.some(policy.names.stream().map(one -> one.show(namespace)).toList(), 2),
                    hint == null ? "" : ": " + Text.oneLine(hint.strip(), 200))));
  }

  private boolean fallsInAGap(Terms.Gaps gaps) {
    TopicState was = before;
    if (isRepair()) {
      return false;
    } else if (was == null) {
      return true;
    }
    return (gaps.everything() && !was.equals(topic.after()))
        || gaps.settings().stream().anyMatch(one -> !one.in(was).equals(one.in(topic.after())));
  }

  private final class Clerk {
    private final String policy;
    private final boolean sure;

    Clerk(String policy, boolean sure) {
      this.policy = policy;
      this.sure = sure;
    }

    void file(Problem problem, boolean enforced, boolean old) {
      Problem tolerated = Citation.TOLERATED.cite(problem, policy);
      if (!sure) {
        String message = problem.message() + ", if the policy selects this namespace";
        warnings.add(Citation.ADVISED.cite(new Problem(problem.field(), message), policy));
      } else if (!enforced) {
        warnings.add(Citation.ADVISED.cite(problem, policy));
      } else if (old || (owned && past.reported().contains(tolerated.toString()))) {
        warnings.add(tolerated);
      } else {
        violations.add(Citation.REFUSED.cite(problem, policy));
      }
    }
  }
}

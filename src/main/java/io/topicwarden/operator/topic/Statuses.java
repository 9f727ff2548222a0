package io.topicwarden.operator.topic;

import static java.util.Objects.requireNonNull;

import io.topicwarden.api.Condition;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.api.KafkaTopicStatus.Held;
import io.topicwarden.core.hazards.Hold;
import io.topicwarden.core.plan.Change;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.rules.Cautions;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Text;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a plan into a status. The same state gives the same status, so nothing is written twice.
 */
final class Statuses {
  private static final int MOST_LINES = 250;
  private static final Pattern ESTIMATE =
      Pattern.compile("(?<![\\w=:.-])\\d[\\d,.]*[MB%]?( (bytes?|[KMGTP]iB))?");

  private Statuses() {}

  static KafkaTopicStatus of(
      KafkaTopic resource,
      Plan plan,
      Outcome.@Nullable Look look,
      Memory memory,
      @Nullable String claimedBy,
      Collection<Problem> warnings,
      Instant now) {
    KafkaTopicStatus before = resource.getStatus();
    Reason reason = plan.standing().reason();
    String message = plan.standing().message();
    List<Held> held = plan.holds().stream().map(Statuses::held).toList();
    Optional<Condition> ready = before.ready();
    if (!held.isEmpty()
        && resource.reason().equals(Optional.of(reason))
        && saysTheSame(before.held(), held)) {
      held = requireNonNull(before.held());
      message = ready.map(Condition::message).orElse(message);
    }
    ObservedTopic live = look == null ? null : look.live();
    KafkaTopicStatus kafka =
        look == null
            ? before
            : live == null
                ? KafkaTopicStatus.EMPTY
                : KafkaTopicStatus.showing(look.clusterId(), live);
    return new KafkaTopicStatus(
        resource.generation(),
        Condition.of(
            reason == Reason.IN_SYNC,
            reason.phase(),
            reason.toString(),
            message,
            before.conditions(),
            now),
        kafka.topicName(),
        kafka.topicId(),
        kafka.clusterId(),
        kafka.partitions(),
        kafka.replicationFactor(),
        KafkaTopicStatus.orAbsent(held),
        KafkaTopicStatus.Owned.of(memory),
        claimedBy,
        lines(plan.pending().stream().map(Change::describe)),
        lines(warnings(resource, warnings, memory)));
  }

  private static Held held(Hold hold) {
    return new Held(hold.hazard().toString(), hold.message(), Objects.toString(hold.offer(), null));
  }

  /** Counts grow with every record written; only other news is worth a write. */
  private static boolean saysTheSame(@Nullable List<Held> before, List<Held> now) {
    return before != null && gist(before).equals(gist(now));
  }

  private static List<String> gist(List<Held> holds) {
    return holds.stream()
        .map(
            hold ->
                hold.approval()
                    + ESTIMATE
                        .matcher(String.valueOf(hold.message()))
                        .replaceAll("#")
                        .replaceAll("# (second|minute|hour|day)s? ago", "#"))
        .toList();
  }

  private static Stream<String> warnings(
      KafkaTopic resource, Collection<Problem> warnings, Memory memory) {
    List<String> earlier =
        resource.reason().map(any -> resource.getStatus().warnings()).orElse(List.of());
    Optional<String> lost =
        Optional.ofNullable(memory.topic())
            .map(Memory.Owned::lostId)
            .map(id -> "an earlier topic of this name, id " + id + ", was lost with its records");
    return Stream.of(
            warnings.stream().map(Problem::toString),
            earlier.stream().filter(Cautions::isAboutAChange),
            lost.stream())
        .flatMap(lines -> lines)
        .sorted();
  }

  private static @Nullable List<String> lines(Stream<String> lines) {
    return KafkaTopicStatus.orAbsent(
        lines.distinct().limit(MOST_LINES).map(line -> Text.oneLine(line, 1024)).toList());
  }
}

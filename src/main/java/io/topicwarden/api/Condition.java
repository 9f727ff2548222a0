package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.topicwarden.core.plan.Reason;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One aspect of a resource's health, in the form that kstatus and kubectl wait read. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record Condition(
    @JsonPropertyDescription("Ready, Reconciling or Stalled.") @Nullable String type,
    @JsonPropertyDescription("True or False.") @Nullable String status,
    @JsonPropertyDescription("The cause, in one word.") @Nullable String reason,
    @JsonPropertyDescription("The cause and what to do about it.") @Nullable String message,
    @JsonPropertyDescription("When the status last changed.") @Nullable String lastTransitionTime) {

  public static final String READY = "Ready";
  private static final int LONGEST_MESSAGE = 32_768;

  /** Ready, and Reconciling or Stalled while one applies. Times carry over from {@code earlier}. */
  public static List<Condition> of(
      boolean ready,
      Reason.Phase phase,
      String reason,
      String message,
      @Nullable List<Condition> earlier,
      Instant now) {
    String text = message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
    List<Condition> conditions = new ArrayList<>();
    conditions.add(since(READY, ready ? "True" : "False", reason, text, earlier, now));
    if (phase != Reason.Phase.SETTLED) {
      String type = phase == Reason.Phase.STALLED ? "Stalled" : "Reconciling";
      conditions.add(since(type, "True", reason, text, earlier, now));
    }
    return conditions;
  }

  public static Optional<Condition> find(@Nullable List<Condition> conditions, String type) {
    return conditions == null
        ? Optional.empty()
        : conditions.stream().filter(condition -> type.equals(condition.type())).findFirst();
  }

  private static Condition since(
      String type,
      String status,
      String reason,
      String message,
      @Nullable List<Condition> earlier,
      Instant now) {
    String time =
        find(earlier, type)
            .filter(condition -> status.equals(condition.status()))
            .map(Condition::lastTransitionTime)
            .orElseGet(() -> now.truncatedTo(ChronoUnit.SECONDS).toString());
    return new Condition(type, status, reason, message, time);
  }
}

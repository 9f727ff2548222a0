package io.topicwarden.core.hazards;

import io.topicwarden.core.topic.TopicState;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A person's leave for one hazard at one target, until a time. */
public record Approval(Hazard hazard, String target, Instant until) {
  public static final Duration OFFERED_FOR = Duration.ofDays(7);
  public static final Duration ACCEPTED_FOR = Duration.ofDays(30);

  private static final int LONGEST = 4096;

  public static Optional<Approval> parse(String text) {
    List<String> words =
        text.length() > LONGEST ? List.of() : List.of(text.strip().split("[\\s\\h]+", -1));
    int last = words.size() - 1;
    if (last < 3 || !words.get(last - 1).equals("until")) {
      return Optional.empty();
    }
    try {
      Instant until = Instant.parse(words.get(last));
      String target = String.join(" ", words.subList(1, last - 1));
      return Hazard.named(words.get(0)).map(hazard -> new Approval(hazard, target, until));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  public static List<Approval> parseAll(List<String> texts) {
    return texts.stream().flatMap(text -> parse(text).stream()).toList();
  }

  boolean covers(Exposure exposure) {
    return hazard == exposure.hazard() && target.equals(exposure.target());
  }

  boolean hasExpired(Instant now) {
    return !until.isAfter(now);
  }

  boolean reachesTooFar(Instant now) {
    return until.isAfter(now.plus(ACCEPTED_FOR));
  }

  boolean isInEffect(TopicState state) {
    return Arrays.stream(target.split(" ", -1))
        .map(pair -> pair.split("=", 2))
        .allMatch(pair -> pair.length == 2 && Transition.value(state, pair[0]).equals(pair[1]));
  }

  @Override
  public String toString() {
    return hazard + " " + target + " until " + until;
  }
}

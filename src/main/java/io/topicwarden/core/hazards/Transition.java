package io.topicwarden.core.hazards;

import static java.util.stream.Collectors.joining;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.TopicState;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** An existing topic before and after some changes, in effective values. */
public record Transition(ObservedTopic live, TopicState before, TopicState after) {
  static final String PARTITIONS = "partitions";
  static final String FACTOR = "replicationFactor";

  /** The hazards that follow from the values alone, whatever caused them to change. */
  public List<Exposure> exposures(boolean keysMatter) {
    return Stream.of(
            RetentionCut.of(this),
            UnkeyedRecords.of(this),
            HistoryLoss.of(this),
            keysMatter ? KeyRemap.of(this) : Optional.<Exposure>empty(),
            DurabilityLoss.of(this))
        .flatMap(Optional::stream)
        .toList();
  }

  boolean startsCompacting() {
    return !before.settings().compacts() && after.settings().compacts();
  }

  boolean lowers(String key) {
    OptionalLong to = after.settings().number(key);
    return to.isPresent() && to.getAsLong() < before.settings().number(key).orElse(Long.MAX_VALUE);
  }

  /** "retention.ms=3600000", as an approval names it. */
  String target(List<String> keys) {
    return keys.stream().map(key -> key + "=" + value(after, key)).collect(joining(" "));
  }

  /** "retention.ms 30d -> 1h". */
  String describe(List<String> keys) {
    return keys.stream().map(this::describe).collect(joining(" with "));
  }

  private String describe(String key) {
    String from = ConfigKeys.display(key, value(before, key));
    String to = ConfigKeys.display(key, value(after, key));
    return key + " " + (from.equals(to) ? to : from + " -> " + to);
  }

  Exposure exposure(Hazard hazard, List<String> keys, Exposure.Verdict verdict) {
    return Exposure.ofRecords(hazard, target(keys), describe(keys), verdict);
  }

  static String value(TopicState state, String key) {
    return switch (key) {
      case PARTITIONS -> String.valueOf(state.partitions());
      case FACTOR -> String.valueOf(state.replicationFactor());
      default -> state.settings().get(key).orElse(UnknownFallback.INHERITED);
    };
  }
}

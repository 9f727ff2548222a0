package io.topicwarden.cli.imports;

import io.topicwarden.core.topic.Globs;
import io.topicwarden.core.topic.Reserved;
import java.util.List;

/** Who makes and configures a topic, as far as its name tells. */
public enum Origin {
  /** Kafka itself, or a tool of the platform. */
  INTERNAL,
  STREAMS,
  PEOPLE;

  private static final Globs PLATFORM = Globs.of(List.of("strimzi.cruisecontrol.*"));
  private static final Globs OF_STREAMS =
      Globs.of(
          List.of(
              "*-*-changelog",
              "*-*-repartition",
              "*-subscription-registration-topic",
              "*-subscription-response-topic",
              "*-KTABLE-FK-JOIN-SUBSCRIPTION-*-topic"));

  public static Origin of(String topic, Reserved reserved) {
    if (reserved.protects(topic) || PLATFORM.matches(topic)) {
      return INTERNAL;
    }
    return OF_STREAMS.matches(topic) ? STREAMS : PEOPLE;
  }
}

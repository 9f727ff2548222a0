package io.topicwarden.core.topic;

import java.util.List;

/** The keys and topics that a connection keeps out of every manifest's reach. */
public record Reserved(Globs ignoreConfig, Globs protectedTopics) {
  public static final Reserved DEFAULT =
      new Reserved(Globs.NONE, Globs.of(List.of("__*", "_schemas", "_confluent*")));

  public boolean protects(String topic) {
    return TopicNames.INTERNAL.contains(topic) || protectedTopics.matches(topic);
  }
}

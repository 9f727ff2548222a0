package io.topicwarden.operator.telemetry;

import java.util.Map;

/** One step of a replica move. Log it as a {@link ChangeEntry} is. */
public record MoveEntry(String resource, String topic, String step) {
  Map<String, String> fields() {
    return Map.of("resource", resource, "topic", topic, "step", step, "why", "move");
  }

  @Override
  public String toString() {
    return resource + ": topic " + topic + ": " + step + " (move)";
  }
}

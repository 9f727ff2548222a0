package io.topicwarden.core.hazards;

import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The topic is to be deleted while a group reads it or has not finished it. */
public final class TopicInUse {
  private TopicInUse() {}

  public static Exposure of(ObservedTopic live) {
    return Exposure.ofRecords(
        Hazard.TOPIC_IN_USE, "topicId=" + live.id(), "deleting the topic", TopicInUse::harm);
  }

  private static Optional<String> harm(Evidence evidence) throws NoEvidence {
    List<String> uses = new ArrayList<>();
    for (Answers.Group group : evidence.get(new Question.Groups()).groups()) {
      long lag = group.lag(evidence.extent());
      if (group.reading()) {
        uses.add(group.label() + " is reading it");
      } else if (lag > 0) {
        uses.add(group.label() + " has about " + Text.roughly(lag) + " records left to read");
      }
    }
    return uses.isEmpty()
        ? Optional.empty()
        : Optional.of("would take it from its readers: " + Text.some(uses, 10));
  }
}

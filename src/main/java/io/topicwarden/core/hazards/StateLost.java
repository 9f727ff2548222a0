package io.topicwarden.core.hazards;

import io.topicwarden.core.topic.ObservedTopic;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The topic that we owned is gone, and carrying on would hide that or put another at risk. */
public final class StateLost {
  private StateLost() {}

  /** {@code namesake} is the topic that has the lost one's name now, if any. */
  public static Optional<Exposure> of(
      String lostId, boolean compacted, @Nullable ObservedTopic namesake, boolean underDelete) {
    String harm;
    if (compacted) {
      harm = "would give its readers a state without the records of the lost compacted topic";
    } else if (namesake != null && underDelete) {
      harm = "would put someone else's topic under deletionPolicy: Delete";
    } else {
      return Optional.empty();
    }
    String change =
        namesake == null
            ? "topic id " + lostId + " has vanished; creating it again"
            : "topic id " + lostId + " was replaced by " + namesake.id() + "; adopting that";
    return Optional.of(
        new Exposure(Hazard.STATE_LOST, "topicId=" + lostId, change, e -> Optional.of(harm)));
  }
}

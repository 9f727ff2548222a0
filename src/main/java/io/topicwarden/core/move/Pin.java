package io.topicwarden.core.move;

import static io.topicwarden.core.topic.ConfigKeys.MIN_ISR;

import io.topicwarden.core.topic.ObservedTopic;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Min ISR, held at the value in effect while replicas are filled. Kafka caps min ISR at the number
 * of replicas, and counts those that are still empty, so without this writes would stall.
 *
 * @param earlier the min ISR that it hides
 * @param inherited whether that was inherited, and not an override
 */
public record Pin(int value, int earlier, boolean inherited) {
  static @Nullable Pin neededBy(ObservedTopic live) {
    int minIsr = (int) live.state().settings().number(MIN_ISR).orElse(1);
    return minIsr <= live.replicationFactor()
        ? null
        : new Pin(live.replicationFactor(), minIsr, !live.overrides().containsKey(MIN_ISR));
  }

  /** The topic as it will be configured once the pin is gone. */
  public ObservedTopic takenOff(ObservedTopic live) {
    if (!showsIn(live)) {
      return live;
    }
    Map<String, String> overrides = new HashMap<>(live.overrides());
    overrides.compute(MIN_ISR, (key, pinned) -> override());
    Map<String, String> fallback = inherited ? Map.of(MIN_ISR, "" + earlier) : Map.of();
    return live.withConfig(overrides, live.inherited().with(fallback));
  }

  boolean showsIn(ObservedTopic live) {
    return live.has(MIN_ISR, Integer.toString(value));
  }

  /** Whether someone has set min ISR since. It is theirs then. */
  boolean isReplacedIn(ObservedTopic live) {
    return !showsIn(live) && !Objects.equals(live.overrides().get(MIN_ISR), override());
  }

  Edit put() {
    return Edit.to(MIN_ISR, Integer.toString(value));
  }

  Edit takeOff() {
    return Edit.to(MIN_ISR, override());
  }

  private @Nullable String override() {
    return inherited ? null : Integer.toString(earlier);
  }
}

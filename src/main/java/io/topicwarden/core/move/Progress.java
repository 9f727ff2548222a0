package io.topicwarden.core.move;

import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Sizes;
import io.topicwarden.core.topic.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How far a move is. Throttled replicas fetch in bursts, so a stall is judged over a whole window.
 *
 * @param window where the move stood when the current window began
 * @param stalled whether it got no closer to its end in the last window
 */
public record Progress(Mark now, Mark window, int partitions, boolean stalled) {
  /** Longer than the time over which a broker averages a throttled rate. */
  private static final Duration WINDOW = Duration.ofSeconds(15);

  public record Mark(Instant at, long done, OptionalLong bytesToGo) {}

  public static Progress of(
      Move move, ObservedTopic live, Census census, @Nullable Progress before, Instant at) {
    long done =
        live.layout().stream()
            .filter(p -> !p.isMoving() && p.replicationFactor() == move.goal().to())
            .count();
    Mark now = new Mark(at, done, census.bytesToGo(move, live));
    if (before == null
        || move.flights().isEmpty()
        || done > before.window.done
        || now.bytesToGo.isEmpty()
        || before.window.bytesToGo.isEmpty()) {
      return new Progress(now, now, live.partitions(), false);
    } else if (at.isBefore(before.window.at.plus(WINDOW))) {
      return new Progress(now, before.window, live.partitions(), before.stalled);
    }
    boolean stalled = now.bytesToGo.getAsLong() >= before.window.bytesToGo.getAsLong();
    return new Progress(now, now, live.partitions(), stalled);
  }

  public String describe() {
    String count = now.done + " of " + Text.count(partitions, "partition") + " done";
    return now.bytesToGo.isEmpty()
        ? count
        : count + ", " + Sizes.roughly(now.bytesToGo.getAsLong()) + " to go";
  }

  /** The likely cause of a stall, where no other is known. */
  public Optional<String> stall(@Nullable Long throttle) {
    String cause =
        throttle == null
            ? "look at the brokers' disks, network and logs"
            : "the throttle of %s/s may be under the write rate; raise the connection's reassignment.throttle"
                .formatted(Sizes.format(throttle));
    return stalled
        ? Optional.of("the new replicas are not catching up: " + cause)
        : Optional.empty();
  }
}

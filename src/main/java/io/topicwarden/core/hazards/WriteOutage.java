package io.topicwarden.core.hazards;

import static io.topicwarden.core.topic.ConfigKeys.MIN_ISR;

import io.topicwarden.core.topic.Text;
import java.util.List;
import java.util.Optional;

/** Min ISR is raised above what a partition has in sync. It harms writers, so records are moot. */
public final class WriteOutage {
  private WriteOutage() {}

  public static Optional<Exposure> of(Transition change) {
    long minIsr = change.after().settings().number(MIN_ISR).orElse(0);
    if (minIsr <= change.before().settings().number(MIN_ISR).orElse(0)) {
      return Optional.empty();
    }
    List<String> lacking =
        change.live().layout().stream()
            .filter(partition -> partition.inSync().size() < minIsr)
            .map(partition -> partition.index() + " (" + partition.inSync().size() + " in sync)")
            .toList();
    Optional<String> harm =
        lacking.isEmpty()
            ? Optional.empty()
            : Optional.of("would stop acks=all writes to partition " + Text.some(lacking, 10));
    List<String> keys = List.of(MIN_ISR);
    return Optional.of(
        new Exposure(Hazard.WRITE_OUTAGE, change.target(keys), change.describe(keys), e -> harm));
  }
}

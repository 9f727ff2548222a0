package io.topicwarden.core.plan;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Which of the resources that name one topic gets to manage it. */
public final class Ownership {
  private Ownership() {}

  /**
   * A resource that names the topic.
   *
   * @param holds whether it owns the topic already, or is at work on it
   * @param contends false where it only observes, is paused or cannot proceed
   */
  public record Claim(
      String namespace, String name, Instant created, boolean holds, boolean contends) {
    @Override
    public String toString() {
      return namespace + "/" + name;
    }
  }

  private static final Comparator<Claim> PRECEDENCE =
      Comparator.comparing((Claim claim) -> !claim.holds())
          .thenComparing(Claim::created)
          .thenComparing(Claim::toString);

  /** The rival that comes before {@code own}, if any: the holder, else the oldest. */
  public static Optional<Claim> aheadOf(Claim own, List<Claim> rivals) {
    return rivals.stream()
        .filter(rival -> rival.holds() || rival.contends())
        .min(PRECEDENCE)
        .filter(first -> PRECEDENCE.compare(first, own) < 0);
  }
}

package io.topicwarden.core.hazards;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An override is removed, and what the brokers give in its place cannot be read. */
public final class UnknownFallback {
  static final String INHERITED = "inherited";

  private UnknownFallback() {}

  public static List<Exposure> of(Transition change, List<String> removed) {
    List<Exposure> exposures = new ArrayList<>();
    for (String key : removed) {
      if (change.after().settings().get(key).isEmpty()) {
        for (Hazard hazard : atStake(key, change)) {
          exposures.add(change.exposure(hazard, List.of(key), UnknownFallback::unknown));
        }
      }
    }
    return exposures;
  }

  private static List<Hazard> atStake(String key, Transition change) {
    Settings after = change.after().settings();
    return switch (key) {
      case ConfigKeys.CLEANUP_POLICY ->
          change.before().settings().compacts()
              ? List.of(Hazard.RETENTION_CUT)
              : List.of(Hazard.RETENTION_CUT, Hazard.UNKEYED_RECORDS, Hazard.HISTORY_LOSS);
      case ConfigKeys.RETENTION_MS, ConfigKeys.RETENTION_BYTES ->
          after.deletes() ? List.of(Hazard.RETENTION_CUT) : List.of();
      case ConfigKeys.TOMBSTONE_RETENTION_MS, ConfigKeys.MIN_COMPACTION_LAG_MS ->
          after.compacts() ? List.of(Hazard.HISTORY_LOSS) : List.of();
      case ConfigKeys.MIN_ISR, ConfigKeys.UNCLEAN_ELECTION -> List.of(Hazard.DURABILITY_LOSS);
      default -> List.of();
    };
  }

  private static Optional<String> unknown(Evidence evidence) throws NoEvidence {
    throw NoEvidence.because(
        "the brokers' defaults cannot be read, which takes the ACL DESCRIBE_CONFIGS on the cluster"
            + " and an answer from each broker; declaring a value avoids the need");
  }
}

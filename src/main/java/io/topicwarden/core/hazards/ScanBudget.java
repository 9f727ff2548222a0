package io.topicwarden.core.hazards;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * How much one read of a topic's records may cost.
 *
 * @param keys how many distinct keys may be remembered, which bounds the memory
 */
public record ScanBudget(long records, long seconds, long keys) {
  public static final ScanBudget DEFAULT = new ScanBudget(20_000_000, 300, 7_000_000);

  public static ScanBudget of(@Nullable Long records, @Nullable Long seconds, @Nullable Long keys) {
    return new ScanBudget(
        requireNonNullElse(records, DEFAULT.records),
        requireNonNullElse(seconds, DEFAULT.seconds),
        requireNonNullElse(keys, DEFAULT.keys));
  }
}

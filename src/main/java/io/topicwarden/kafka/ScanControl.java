package io.topicwarden.kafka;

import io.topicwarden.core.hazards.ScanBudget;

/** A caller's say in the reading of records. */
public interface ScanControl {
  ScanBudget budget();

  /** False where the caller must not be kept waiting; such questions are then left open. */
  default boolean mayScan() {
    return true;
  }

  /**
   * Called often during a scan, and while it waits for its turn.
   *
   * @param offsets roughly how many records there are to read
   * @return false to give up, as the answer is no longer wanted
   */
  default boolean goOn(long records, long offsets) {
    return true;
  }
}

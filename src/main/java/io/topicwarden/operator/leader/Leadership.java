package io.topicwarden.operator.leader;

import io.topicwarden.kafka.Oversight;
import java.time.Duration;

/** This process's right to change Kafka. */
public interface Leadership extends AutoCloseable {

  /** For a process that has no rivals. */
  Leadership SOLE =
      new Leadership() {
        @Override
        public void start(Runnable lead) {
          lead.run();
        }

        @Override
        public Duration writeWindow() {
          return Oversight.UNLIMITED;
        }

        @Override
        public void close() {}
      };

  /** Runs {@code lead} once this process leads. It then leads until it ends. */
  void start(Runnable lead);

  /** For how long no other process can lead; zero where no write may begin. */
  Duration writeWindow();

  default boolean leads() {
    return !writeWindow().isZero();
  }

  /** Lets another lead. Whatever writes must have stopped. */
  @Override
  void close();
}

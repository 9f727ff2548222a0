package io.topicwarden.kafka;

import java.time.Duration;

/** Whoever runs the clients: it says whether they may write, and is told of their calls. */
public interface Oversight {
  Duration UNLIMITED = Duration.ofDays(1);

  Oversight NONE =
      new Oversight() {
        @Override
        public Duration writeWindow() {
          return UNLIMITED;
        }

        @Override
        public void called(String operation, int items, long nanos) {}
      };

  /** For how long a write begun now may still be sent or retried. With zero, none may begin. */
  Duration writeWindow();

  /** Runs on the client's network thread, so it must be quick. */
  void called(String operation, int items, long nanos);
}

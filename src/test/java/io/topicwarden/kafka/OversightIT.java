package io.topicwarden.kafka;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Install.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.topicwarden.core.plan.Change;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Proxy;
import io.topicwarden.testbed.Witness;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Writes stop where the right to write does. */
class OversightIT {
  private static final Change.Create CREATE = new Change.Create(1, 1, Map.of());

  private final Witness kafka = Bed.shared().witness();
  private final AtomicReference<Duration> window = new AtomicReference<>(Duration.ZERO);
  private final Oversight oversight =
      new Oversight() {
        @Override
        public Duration writeWindow() {
          return window.get();
        }

        @Override
        public void called(String operation, int items, long nanos) {}
      };

  @Test
  void withNoWindowReadsGoOnAndNoWriteIsSent() throws KafkaFailure {
    String name = "oversight-shut";
    String id = kafka.create(name, 1, 1).toString();
    try (KafkaCluster cluster = open(Bed.shared().brokers().bootstrap())) {
      TopicWriter writer = cluster.writer();
      var configure = List.of(new Change.Configure("retention.ms", null, "1000", null));

      assertFenced(() -> writer.create("oversight-never", CREATE));
      assertFenced(() -> writer.configure(name, configure));
      assertFenced(() -> writer.addPartitions(name, new Change.AddPartitions(1, 2)));
      assertFenced(() -> writer.delete(new Change.Delete(id)));

      assertThat(cluster.describe().brokers()).hasSize(3);
      assertThat(kafka.overrides(name)).isEmpty();
    }
  }

  @Test
  void aWriteStillQueuedInTheClientIsDroppedWhenItsWindowEnds() throws KafkaFailure {
    Brokers brokers = Bed.shared().brokers();
    try (KafkaCluster cluster = open(brokers.bootstrap(Brokers.PROXIED))) {
      brokers.proxies().forEach(Proxy::cut);
      window.set(Duration.ofMillis(500));
      CompletableFuture<Void> late =
          CompletableFuture.runAsync(
              () ->
                  assertThatThrownBy(() -> cluster.writer().create("oversight-late", CREATE))
                      .hasMessageContaining("did not answer"),
              work -> new Thread(work).start());
      throughout(() -> assertThat(kafka.exists("oversight-late")).isFalse());

      brokers.proxies().forEach(Proxy::restore);
      window.set(Oversight.UNLIMITED);
      cluster.writer().create("oversight-timely", CREATE);

      late.join();
      eventually().until(() -> kafka.exists("oversight-timely"));
      assertThat(kafka.exists("oversight-late")).isFalse();
    } finally {
      brokers.proxies().forEach(Proxy::restore);
    }
  }

  private static void assertFenced(ThrowingCallable write) {
    assertThatThrownBy(write)
        .isInstanceOf(KafkaFailure.class)
        .hasMessageContaining("may no longer write");
  }

  private KafkaCluster open(String bootstrap) throws KafkaFailure {
    return KafkaCluster.open(Map.of("bootstrap.servers", bootstrap), oversight);
  }
}

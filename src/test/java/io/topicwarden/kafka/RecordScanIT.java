package io.topicwarden.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.Hold;
import io.topicwarden.core.hazards.Question;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Witness;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scan of records, on real brokers. */
@Isolated // It counts the cluster's groups.
class RecordScanIT {
  private static final byte[] VALUE = {0, 0, 0, 0, 1, (byte) 0xff};
  private static KafkaCluster cluster;

  private final Witness kafka = Bed.shared().witness();

  @BeforeAll
  static void connect() throws KafkaFailure {
    cluster = KafkaCluster.open(Map.of("bootstrap.servers", Bed.shared().brokers().bootstrap()));
  }

  @AfterAll
  static void disconnect() {
    cluster.close();
  }

  private static KafkaProducer<byte[], byte[]> producer(String key, String value) {
    return new KafkaProducer<>(
        Map.of("bootstrap.servers", Bed.shared().brokers().bootstrap(), key, value),
        new ByteArraySerializer(),
        new ByteArraySerializer());
  }

  private static void send(
      KafkaProducer<byte[], byte[]> producer,
      String topic,
      int partition,
      byte[] key,
      byte[] value) {
    var unused = producer.send(new ProducerRecord<>(topic, partition, key, value));
  }

  /** The plan for switching compaction on. */
  private static Inspector.Inquiry compact(String topic, ScanControl control) throws KafkaFailure {
    ObservedTopic live = cluster.reader().read(topic, null).orElseThrow();
    Situation situation =
        Given.situation(
            Given.desired("cleanupPolicy: compact, keyed: true"),
            live,
            cluster.describe(),
            Policy.NONE,
            Memory.NONE,
            Instant.now());
    return cluster
        .inspector()
        .inquire(live, Evidence.NONE, control, evidence -> Planner.plan(situation, evidence));
  }

  private static Answers.KeyScan keys(String topic, ScanControl control) throws Exception {
    return compact(topic, control).evidence().get(new Question.Keys());
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
  void recordsAreBytesWhateverTheirCompression(String codec) throws Exception {
    String topic = "scan-" + codec;
    kafka.create(topic, 2, 1);
    try (var producer = producer("compression.type", codec)) {
      send(producer, topic, 0, new byte[] {(byte) 0xc3, 0x28}, VALUE);
      send(producer, topic, 0, new byte[] {(byte) 0xc3, 0x29}, VALUE);
      send(producer, topic, 0, new byte[0], VALUE);
      send(producer, topic, 0, new byte[] {0}, VALUE);
      send(producer, topic, 1, new byte[] {0}, VALUE);
      send(producer, topic, 1, new byte[] {0}, null);
      send(producer, topic, 1, null, VALUE);
    }

    assertThat(keys(topic, () -> ScanBudget.DEFAULT))
        .isEqualTo(new Answers.KeyScan(7, 1, new Answers.Position(1, 2), 1, 1, null, null));
  }

  @Test
  void abortedRecordsAndMarkersDoNotCountAndAnOpenTransactionIsUnknown() throws Exception {
    kafka.create("scan-transactions", 1, 1);
    try (var producer = producer("transactional.id", "scan")) {
      producer.initTransactions();
      producer.beginTransaction();
      send(producer, "scan-transactions", 0, VALUE, VALUE);
      producer.commitTransaction();
      producer.beginTransaction();
      send(producer, "scan-transactions", 0, null, VALUE);
      producer.flush();

      assertThat(compact("scan-transactions", () -> ScanBudget.of(null, 1L, null)).plan().holds())
          .isNotEmpty()
          .noneMatch(Hold::known);
      producer.abortTransaction();
    }

    assertThat(keys("scan-transactions", () -> ScanBudget.DEFAULT))
        .isEqualTo(new Answers.KeyScan(1, 0, null, 0, 0, null, null));
  }

  @Test
  void aSpentBudgetHoldsAndIsNamed() throws Exception {
    kafka.create("scan-budget", 1, 1);
    kafka.produce("scan-budget", Witness.records(1000).keys(i -> "key-" + i));

    assertThat(compact("scan-budget", () -> ScanBudget.of(1000L, null, 1000L)).plan().holds())
        .isEmpty();
    assertThat(
            compact("scan-budget", () -> ScanBudget.of(999L, null, null))
                .plan()
                .standing()
                .message())
        .contains("UnkeyedRecords", "budget of 999 records is spent");
    assertThat(
            compact("scan-budget", () -> ScanBudget.of(null, null, 999L))
                .plan()
                .standing()
                .message())
        .contains("HistoryLoss", "budget of 999 distinct keys is spent")
        .doesNotContain("UnkeyedRecords");
  }

  @Test
  void aRecordWrittenDuringTheScanIsSeenAndNoGroupIsLeft() throws Exception {
    kafka.create("scan-live", 1, 1);
    kafka.produce("scan-live", Witness.records(10).keys(i -> "key-" + i));
    var groups = Bed.shared().brokers().admin().listGroups().all().get();
    AtomicBoolean written = new AtomicBoolean();
    ScanControl writesOnce =
        goingOn(
            () -> {
              if (!written.getAndSet(true)) {
                kafka.produce("scan-live", Witness.records(1));
              }
              return true;
            });

    assertThat(keys("scan-live", writesOnce).firstUnkeyed()).isEqualTo(new Answers.Position(0, 10));
    assertThat(Bed.shared().brokers().admin().listGroups().all().get()).hasSameSizeAs(groups);
  }

  @Test
  void aScanWaitsForItsTurnAndGivesUpWhenItIsNoLongerWanted() throws Exception {
    kafka.create("scan-turns", 1, 1);
    kafka.produce("scan-turns", Witness.records(10).keys(i -> "key-" + i));
    CountDownLatch running = new CountDownLatch(Inspector.SCANS_AT_ONCE);
    CompletableFuture<Boolean> mayFinish = new CompletableFuture<>();
    ExecutorService threads = Executors.newCachedThreadPool();
    for (int i = 0; i < Inspector.SCANS_AT_ONCE; i++) {
      ScanControl slow =
          goingOn(
              () -> {
                running.countDown();
                return mayFinish.join();
              });
      var unused = threads.submit(() -> compact("scan-turns", slow));
    }
    threads.shutdown();
    running.await();

    Inspector.Inquiry unwanted = compact("scan-turns", goingOn(() -> false));
    ScanControl endsTheWait =
        goingOn(
            () -> {
              if (!mayFinish.isDone()) {
                kafka.produce("scan-turns", Witness.records(1));
              }
              mayFinish.complete(true);
              return true;
            });
    Answers.KeyScan late = keys("scan-turns", endsTheWait);

    assertThat(unwanted.plan().changes()).isEmpty();
    assertThat(unwanted.plan().standing().message()).contains("the scan was stopped");
    assertThat(late.firstUnkeyed()).isEqualTo(new Answers.Position(0, 10));
  }

  private static ScanControl goingOn(BooleanSupplier answer) {
    return new ScanControl() {
      @Override
      public ScanBudget budget() {
        return ScanBudget.DEFAULT;
      }

      @Override
      public boolean goOn(long records, long offsets) {
        return answer.getAsBoolean();
      }
    };
  }
}

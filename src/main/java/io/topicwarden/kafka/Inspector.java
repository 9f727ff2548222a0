package io.topicwarden.kafka;

import static java.util.Objects.requireNonNull;

import io.topicwarden.core.hazards.Answers.Extent;
import io.topicwarden.core.hazards.Answers.Footprint;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.NoEvidence;
import io.topicwarden.core.hazards.Question;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Text;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Gathers the evidence that a plan asks for, and no more. */
public final class Inspector {
  /** Each takes a consumer, with its buffers and its connections. */
  public static final int SCANS_AT_ONCE = 4;

  /** How long a new topic may take to reach each broker's cache; till then it is no unknown. */
  private static final Duration UNTIL_ALL_KNOW_IT = Duration.ofSeconds(10);

  private static final int PARTITIONS_PER_CALL = 5000;
  private static final int OFFSETS_TIMEOUT_MILLIS = 15_000;

  /**
   * A plan, and the evidence that it rests on.
   *
   * @param mayNotRead whether a scan failed for want of an ACL or a login, and so read nothing
   */
  public record Inquiry(Plan plan, Evidence evidence, boolean mayNotRead) {}

  private final Semaphore turns = new Semaphore(SCANS_AT_ONCE, true);
  private final Admin admin;
  private final RecordScanner scanner;
  private final GroupReader groups;
  private final Batcher<ObservedTopic, Extent> extents;
  private final Batcher<Integer, Map<String, LogDirDescription>> logDirs;
  private final Batcher.Read<Cluster> fallbacks;

  Inspector(Admin admin, BrokerReader brokers, RecordScanner scanner) {
    this.admin = admin;
    this.scanner = scanner;
    groups = new GroupReader(admin, brokers::isAnyDown);
    extents =
        new Batcher<>(
            Batcher.BRISK,
            PARTITIONS_PER_CALL,
            ObservedTopic::partitions,
            topics -> {
              var starts = offsets(topics, OffsetSpec.earliest());
              var ends = offsets(topics, OffsetSpec.latest());
              return topic -> starts.apply(topic).thenCombine(ends.apply(topic), Extent::new);
            });
    logDirs =
        new Batcher<>(
            Batcher.SPARING,
            Integer.MAX_VALUE,
            broker -> 1,
            ids -> {
              var results = admin.describeLogDirs(ids).descriptions();
              return id -> Batcher.future(results.get(id));
            });
    fallbacks = Batcher.shared(brokers::read);
  }

  /** Plans, and plans again with each answer, until nothing is left that may be asked. */
  public Inquiry inquire(
      @Nullable ObservedTopic live,
      Evidence known,
      ScanControl control,
      Function<Evidence, Plan> planner) {
    Evidence evidence = known;
    boolean mayNotRead = false;
    // Kept to the end, so that no wait for a second scan outdates the first.
    boolean hasTurn = false;
    try {
      while (true) {
        Plan plan = planner.apply(evidence);
        Question<?> next =
            plan.questions().stream()
                .filter(question -> control.mayScan() || !question.readsRecords())
                .min(Comparator.comparing(Question::readsRecords))
                .orElse(null);
        if (next == null) {
          return new Inquiry(plan, evidence, mayNotRead);
        }
        try {
          if (next.readsRecords() && !hasTurn) {
            boolean waitedLong = awaitTurn(control);
            hasTurn = true;
            evidence = waitedLong ? known : evidence;
          } else {
            evidence = answer(next, requireNonNull(live), evidence, control);
          }
        } catch (KafkaFailure | NoEvidence e) {
          evidence = evidence.without(next, String.valueOf(e.getMessage()));
          mayNotRead |=
              next.readsRecords()
                  && e instanceof KafkaFailure failure
                  && (failure.kind() == KafkaFailure.Kind.DENIED
                      || failure.fault() == KafkaFailure.Fault.LOGIN);
        }
      }
    } finally {
      turns.release(hasTurn ? 1 : 0);
    }
  }

  public Extent extent(ObservedTopic live) throws KafkaFailure {
    List<Integer> leaderless =
        live.layout().stream().filter(p -> p.leader() == null).map(Partition::index).toList();
    if (!leaderless.isEmpty()) {
      throw new KafkaFailure(
          KafkaFailure.Kind.UNAVAILABLE,
          "partition " + Text.some(leaderless, 10) + " has no leader");
    }
    return Patience.retry(
        () -> KafkaFailure.await(extents.submit(live), TopicReader.DESCRIBE),
        UNTIL_ALL_KNOW_IT,
        any -> true);
  }

  /** The size of each partition on its leader. */
  public Footprint footprint(ObservedTopic live) throws KafkaFailure {
    Map<Integer, CompletableFuture<Map<String, LogDirDescription>>> calls = new HashMap<>();
    live.layout().stream()
        .map(Partition::leader)
        .filter(Objects::nonNull)
        .forEach(leader -> calls.computeIfAbsent(leader, logDirs::submit));
    Map<Integer, Long> bytes = new HashMap<>();
    for (Partition partition : live.layout()) {
      var call = calls.get(partition.leader());
      Collection<LogDirDescription> dirs =
          call == null ? List.of() : KafkaFailure.await(call, "DESCRIBE on the cluster").values();
      TopicPartition key = new TopicPartition(live.name(), partition.index());
      bytes.put(
          partition.index(),
          dirs.stream()
              .map(dir -> dir.replicaInfos().get(key))
              .filter(replica -> replica != null && !replica.isFuture())
              .findFirst()
              .orElseThrow(
                  () ->
                      new KafkaFailure(
                          KafkaFailure.Kind.UNAVAILABLE,
                          "no broker reports the size of partition " + partition.index()))
              .size());
    }
    return new Footprint(bytes);
  }

  /** Whether it took so long that what was read before it is out of date. */
  private boolean awaitTurn(ScanControl control) throws KafkaFailure, NoEvidence {
    try {
      boolean waitedLong = false;
      while (!turns.tryAcquire(1, TimeUnit.SECONDS)) {
        waitedLong = true;
        if (!control.goOn(0, 0)) {
          throw NoEvidence.because(RecordScanner.STOPPED);
        }
      }
      return waitedLong;
    } catch (InterruptedException e) {
      throw KafkaFailure.interrupted();
    }
  }

  private Evidence answer(
      Question<?> question, ObservedTopic live, Evidence evidence, ScanControl control)
      throws KafkaFailure, NoEvidence {
    if (question instanceof Question.Offsets offsets) {
      return evidence.with(offsets, extent(live));
    } else if (question instanceof Question.Bytes bytes) {
      return evidence.with(bytes, footprint(live));
    } else if (question instanceof Question.Groups readers) {
      return evidence.with(readers, groups.of(live.name()));
    } else if (question instanceof Question.Fallbacks defaults) {
      return evidence.with(defaults, fallbacks.get());
    } else if (question instanceof Question.Keys keys) {
      return evidence.with(keys, KeyTally.all(scanner, live.name(), evidence.extent(), control));
    } else if (question instanceof Question.AnyKey anyKey) {
      return evidence.with(
          anyKey, KeyTally.untilAKey(scanner, live.name(), evidence.extent(), control));
    }
    Question.Ages ages = (Question.Ages) question;
    AgeTally tally = new AgeTally(System.currentTimeMillis(), ages.limitMillis());
    String cutShort = scanner.scan(live.name(), evidence.extent(), control, tally);
    if (cutShort == null) {
      return evidence.with(ages, tally.exact());
    } else if (!tally.foundAny()) {
      // One fresh or future timestamp hides old ones behind it, so offsets cannot clear a topic.
      throw NoEvidence.because(cutShort);
    }
    var firstKept = offsets(List.of(live), OffsetSpec.forTimestamp(tally.cutoff())).apply(live);
    return evidence.with(
        ages,
        tally.estimate(evidence.extent(), KafkaFailure.await(firstKept, TopicReader.DESCRIBE)));
  }

  private Function<ObservedTopic, CompletableFuture<Map<Integer, Long>>> offsets(
      List<ObservedTopic> topics, OffsetSpec spec) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    for (ObservedTopic topic : topics) {
      for (int index = 0; index < topic.partitions(); index++) {
        request.put(new TopicPartition(topic.name(), index), spec);
      }
    }
    var results =
        admin.listOffsets(request, new ListOffsetsOptions().timeoutMs(OFFSETS_TIMEOUT_MILLIS));
    return topic -> {
      Map<Integer, Long> offsets = new ConcurrentHashMap<>();
      CompletableFuture<?>[] calls =
          IntStream.range(0, topic.partitions())
              .mapToObj(
                  index ->
                      Batcher.future(
                              results.partitionResult(new TopicPartition(topic.name(), index)))
                          .thenAccept(info -> offsets.put(index, info.offset())))
              .toArray(CompletableFuture[]::new);
      return CompletableFuture.allOf(calls).thenApply(done -> offsets);
    };
  }
}

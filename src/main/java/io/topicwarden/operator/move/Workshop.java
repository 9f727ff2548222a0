package io.topicwarden.operator.move;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.topicwarden.core.move.Census;
import io.topicwarden.core.move.Flight;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.move.MoveLimits;
import io.topicwarden.core.move.Placer;
import io.topicwarden.core.move.Progress;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.BrokerCapacity;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.operator.connection.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rounds of one busy spell share. Losing it costs time, not safety. */
final class Workshop {
  private static final Duration RIGHTS_LAST = Duration.ofSeconds(5);
  private static final Duration SIZES_LAST = Duration.ofSeconds(5);
  private static final Duration LOAD_LASTS = Duration.ofMinutes(1);
  private static final Duration RULING_LASTS = Duration.ofMinutes(2);
  private static final Duration REFUSALS_LAST = Duration.ofSeconds(15);

  /** One broker's "unknown topic" proves nothing. */
  private static final Duration UNTIL_GONE = Duration.ofSeconds(5);

  /** A move that ends sooner is not worth a figure. */
  private static final Duration FIRST_FIGURES = Duration.ofSeconds(1);

  private record Refusal(Standing standing, Instant at) {}

  final String connection;
  final LedgerStore store;
  final Askers askers;
  final Backlog backlog;
  final Bulletin bulletin;
  final BrokerRates rates = new BrokerRates();

  private final Map<String, Refusal> refusals = new HashMap<>();
  private final Map<String, Instant> allowedAt = new HashMap<>();
  private final Map<String, Instant> missingSince = new HashMap<>();
  private final Map<String, Instant> firstSeen = new HashMap<>();
  private final Map<String, Progress> progress = new HashMap<>();
  private BrokerCapacity.Rights rights = new BrokerCapacity.Rights(null, null);
  private Instant rightsAt = Instant.EPOCH;
  private Census census = Census.UNKNOWN;
  private Instant censusAt = Instant.EPOCH;
  private Map<Integer, Integer> load = Map.of();
  private Instant loadAt = Instant.EPOCH;
  private Set<Integer> loadOf = Set.of();
  private int failures;
  private boolean crowded;

  Workshop(
      String connection, LedgerStore store, Askers askers, Backlog backlog, Bulletin bulletin) {
    this.connection = connection;
    this.store = store;
    this.askers = askers;
    this.backlog = backlog;
    this.bulletin = bulletin;
  }

  static Set<Integer> up(Cluster cluster) {
    return cluster.brokers().stream().filter(Broker::up).map(Broker::id).collect(toSet());
  }

  static Standing standing(KafkaFailure failure) {
    return (failure.isRefusal() ? Reason.REJECTED : Reason.KAFKA_UNAVAILABLE)
        .because(failure.getMessage());
  }

  BrokerCapacity.Rights rights(Link link, Instant now) throws KafkaFailure {
    if (now.isAfter(rightsAt.plus(RIGHTS_LAST))) {
      rights = link.kafka().capacity().rights();
      rightsAt = now;
    }
    return rights;
  }

  /** Disks show a new replica late, so between counts the load is kept from our own choices. */
  Placer placer(Link link, Instant now) {
    Set<Integer> up = up(link.cluster());
    if (now.isAfter(loadAt.plus(LOAD_LASTS)) || !loadOf.containsAll(up)) {
      census = link.kafka().capacity().census(up, Set.of());
      load = census.replicas();
      loadAt = now;
      loadOf = up;
    }
    return new Placer(link.cluster().brokers(), census.cordoned(), load);
  }

  void placed(Placer placer) {
    load = placer.load();
  }

  /** Measures the moves on record, if that is due. */
  void measure(Link link, Map<String, ObservedTopic> live, Instant now) {
    List<Move> moves = store.ledger().active();
    Set<String> ids = moves.stream().map(move -> move.goal().topicId()).collect(toSet());
    firstSeen.keySet().retainAll(ids);
    progress.keySet().retainAll(ids);
    ids.forEach(id -> firstSeen.putIfAbsent(id, now));
    List<Move> old =
        moves.stream()
            .filter(move -> live.containsKey(move.goal().topicId()))
            .filter(move -> isOlder(firstSeen.get(move.goal().topicId()), FIRST_FIGURES, now))
            .toList();
    boolean unmeasured = old.stream().anyMatch(move -> progress(move.goal()) == null);
    if (!old.isEmpty() && isOlder(censusAt, unmeasured ? FIRST_FIGURES : SIZES_LAST, now)) {
      Set<String> topics = old.stream().map(move -> move.goal().topic()).collect(toSet());
      census = link.kafka().capacity().census(up(link.cluster()), topics);
      censusAt = now;
      for (Move move : old) {
        ObservedTopic topic = requireNonNull(live.get(move.goal().topicId()));
        progress.put(topic.id(), Progress.of(move, topic, census, progress(move.goal()), now));
      }
    }
  }

  @Nullable Progress progress(Move.Goal goal) {
    return progress.get(goal.topicId());
  }

  /** Notes when a move was first taken on, or first seen to be under way. */
  void allowed(Move.Goal goal, Instant now) {
    allowedAt.putIfAbsent(goal.topicId(), now);
  }

  /** A lowering that could not start is ruled on again: its topic may have filled since. */
  boolean hasLapsed(Move.Goal goal, Instant now) {
    return goal.lowers()
        && isOlder(allowedAt.getOrDefault(goal.topicId(), Instant.EPOCH), RULING_LASTS, now);
  }

  boolean isGone(Move.Goal goal, Instant now) {
    return isOlder(missingSince.computeIfAbsent(goal.topicId(), id -> now), UNTIL_GONE, now);
  }

  void found(Move.Goal goal) {
    missingSince.remove(goal.topicId());
  }

  void refused(Move.Goal goal, KafkaFailure failure, Instant now) {
    if (failure.isRefusal()) {
      refusals.put(goal.topicId(), new Refusal(standing(failure), now));
    }
  }

  /** What Kafka has lately refused for this topic. It is not asked again until that lapses. */
  @Nullable Standing refusal(Move.Goal goal, Instant now) {
    Refusal refusal = refusals.get(goal.topicId());
    return refusal == null || isOlder(refusal.at, REFUSALS_LAST, now) ? null : refusal.standing;
  }

  void forget(Move.Goal goal) {
    Stream.of(refusals, allowedAt, missingSince, firstSeen, progress)
        .forEach(map -> map.remove(goal.topicId()));
    bulletin.forget(goal);
  }

  /** Once the cap has been reached it stays the reason, as each change wakes the whole backlog. */
  void tellTheQueued(@Nullable Standing noCopies, MoveLimits limits) {
    long copies = store.ledger().flights().filter(Flight::copies).count();
    crowded = !backlog.isEmpty() && (crowded || copies >= limits.partitions());
    String cap = "queued, as " + Text.count(limits.partitions(), "partition") + " may move at once";
    bulletin.postForTheQueued(
        noCopies == null && crowded ? Reason.REASSIGNING.because(cap) : noCopies, backlog);
  }

  void succeeded() {
    failures = 0;
  }

  /** One failed round is no news. */
  void failed(Standing why) {
    if (++failures > 1) {
      bulletin.postForTheQueued(why, backlog);
      store.ledger().active().forEach(move -> bulletin.post(move.goal(), why, null, Instant.now()));
    }
  }

  private static boolean isOlder(@Nullable Instant since, Duration age, Instant now) {
    return since != null && now.isAfter(since.plus(age));
  }
}

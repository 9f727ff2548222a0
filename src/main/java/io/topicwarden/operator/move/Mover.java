package io.topicwarden.operator.move;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.move.Flight;
import io.topicwarden.core.move.Ledger;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.move.Pin;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.operator.connection.Connection;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.kube.Outdated;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection's moves, as its topics see them. It has a thread only while it has work. */
public final class Mover {
  private static final Logger LOG = LoggerFactory.getLogger(Mover.class);

  /** The pause between rounds grows from the first to the second while nothing lands or starts. */
  private static final long BRISK_MILLIS = 100;

  private static final long PATIENT_MILLIS = 1000;

  private static final Duration UNTIL_ON_RECORD = Duration.ofSeconds(10);
  private static final Duration UNTIL_KAFKA_SHOWS_IT = Duration.ofMillis(100);

  /** News wakes a resource, so this is only a safety net. */
  private static final Duration WITHOUT_NEWS = Duration.ofMinutes(2);

  /** A topic as a plan is to see it: without our pin, and with the factor that is settled. */
  public record View(@Nullable ObservedTopic live, @Nullable Integer movingTo) {}

  public record News(Standing standing, Duration recheck) {}

  private final Moves moves;
  private final Connections connections;
  private final LedgerStore store;
  private final Askers askers;
  private final Backlog backlog = new Backlog();
  private final Semaphore arrivals = new Semaphore(0);
  private final Bulletin bulletin;
  private volatile @Nullable String turnOn;
  private boolean working;

  Mover(Moves moves, Connections connections, LedgerStore store, Askers askers) {
    this.moves = moves;
    this.connections = connections;
    this.store = store;
    this.askers = askers;
    bulletin = new Bulletin(askers);
  }

  public View view(KafkaTopic resource, @Nullable ObservedTopic live, @Nullable Integer wanted) {
    Move move = live == null ? null : moveOf(live);
    if (live == null || move == null) {
      return new View(live, null);
    }
    Pin pin = move.pin();
    ObservedTopic shown = pin == null ? live : pin.takenOff(live);
    if (wanted != null && needsNoRuling(move.goal(), resource, live, wanted)) {
      return new View(shown, wanted);
    }
    return new View(shown, move.stopped() ? null : move.goal().to());
  }

  /**
   * Takes on a change that a plan has allowed. One that drops replicas has used up an approval, so
   * this waits until it is on record.
   */
  public void enlist(KafkaTopic resource, ObservedTopic live, int factor) {
    String name = Askers.nameOf(resource);
    Move.Goal earlier =
        onRecord(live.id()).map(Move::goal).filter(g -> g.resource().equals(name)).orElse(null);
    Move.Goal goal = Move.Goal.of(name, live, factor, earlier);
    bulletin.forget(goal);
    backlog.add(goal);
    arrivals.release();
    nudge();
    if (goal.dropsReplicas()) {
      awaitRecord(goal);
    }
  }

  /**
   * For a plan that waits for a move. Where the spec resumes or undoes a stopped one, that begins
   * here.
   */
  public News follow(KafkaTopic resource, ObservedTopic live, int movingTo) {
    Move move = moveOf(live);
    if (move != null && move.stopped() && needsNoRuling(move.goal(), resource, live, movingTo)) {
      enlist(resource, live, movingTo);
      move = moveOf(live);
    }
    boolean queued = backlog.get(live.id()) != null;
    if (move == null || (!queued && onRecord(live.id()).filter(m -> !m.stopped()).isEmpty())) {
      String ending = "waiting for Kafka to show the end of the move";
      Standing standing =
          resource
              .getStatus()
              .ready()
              .filter(ready -> resource.reason().equals(Optional.of(Reason.REASSIGNING)))
              .map(ready -> Reason.REASSIGNING.because(requireNonNullElse(ready.message(), ending)))
              .orElse(Reason.REASSIGNING.because(ending));
      return new News(standing, UNTIL_KAFKA_SHOWS_IT);
    }
    return new News(bulletin.standing(move.goal(), queued), WITHOUT_NEWS);
  }

  String connectionName() {
    return store.connection().name();
  }

  Ledger ledger() {
    return store.ledger();
  }

  /** Empty once the connection is gone, or has been handed to another install. */
  Optional<KafkaConnection> declared() {
    String uid = store.connection().getMetadata().getUid();
    return connections
        .declared(connectionName())
        .filter(c -> uid.equals(c.getMetadata().getUid()))
        .filter(c -> !connections.isElsewhere(c.name()));
  }

  /** Rates that wait for a broker to return stand in nobody's way. */
  boolean occupies(Cluster cluster) {
    Ledger ledger = ledger();
    Set<Integer> up = Workshop.up(cluster);
    return cluster.id().equals(turnOn)
        || (cluster.id().equals(store.clusterId())
            && (ledger.flights().anyMatch(Flight::copies)
                || ledger.rates().stream().anyMatch(rate -> up.contains(rate.broker()))));
  }

  void hasTurn(@Nullable String clusterId) {
    turnOn = clusterId;
  }

  synchronized void nudge() {
    if (!working && hasWork()) {
      working = true;
      Thread thread = new Thread(this::work, "mover-" + connectionName());
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Looked for in the order that a move passes through, so that none is missed on its way. */
  private @Nullable Move moveOf(ObservedTopic live) {
    Move.Goal queued = backlog.get(live.id());
    if (queued != null && !askers.stillWants(queued, connectionName())) {
      backlog.remove(queued);
      bulletin.forget(queued);
      queued = null;
    }
    Move recorded = onRecord(live.id()).orElse(null);
    if (recorded != null && !recorded.stopped()) {
      return recorded;
    } else if (queued != null) {
      return Move.toward(queued);
    }
    Move lingering = bulletin.lingeringIn(live, Instant.now());
    return lingering != null ? lingering : recorded;
  }

  private Optional<Move> onRecord(String topicId) {
    return ledger().moves().stream().filter(m -> m.goal().topicId().equals(topicId)).findAny();
  }

  private static boolean needsNoRuling(
      Move.Goal goal, KafkaTopic resource, ObservedTopic live, int factor) {
    boolean goesBack = factor < live.highestReplicationFactor();
    // Its own finished partitions are all that makes the topic uneven.
    boolean resumesARaise =
        factor == goal.to()
            && factor > goal.from()
            && live.replicationFactor() < live.highestReplicationFactor();
    return (goesBack || resumesARaise)
        && goal.resource().equals(Askers.nameOf(resource))
        && goal.settles(live, factor);
  }

  private synchronized void awaitRecord(Move.Goal goal) {
    long deadline = System.nanoTime() + UNTIL_ON_RECORD.toNanos();
    try {
      while (goal.equals(backlog.get(goal.topicId()))
          && ledger().active().size() < Ledger.MOST_MOVES
          && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean hasWork() {
    return !backlog.isEmpty() || !ledger().isEmpty() || store.isGuarded();
  }

  private synchronized boolean goesOn() {
    notifyAll();
    working = hasWork() && declared().isPresent();
    return working;
  }

  private void work() {
    Workshop shop = new Workshop(connectionName(), store, askers, backlog, bulletin);
    long pause = BRISK_MILLIS;
    try {
      do {
        rest(pause);
        boolean busy = moves.isRunning() && round(shop);
        pause = busy ? BRISK_MILLIS : Math.min(pause + pause / 4, PATIENT_MILLIS);
      } while (goesOn());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A new move cuts the pause short, but edits that come together still share a round. */
  private void rest(long millis) throws InterruptedException {
    Thread.sleep(BRISK_MILLIS);
    var unused = arrivals.tryAcquire(millis - BRISK_MILLIS, TimeUnit.MILLISECONDS);
    arrivals.drainPermits();
  }

  private boolean round(Workshop shop) {
    Link link = declared().flatMap(connections::probed).map(Connection::link).orElse(null);
    if (link == null) {
      return false;
    }
    try {
      boolean busy = new Round(shop, link, () -> moves.takeTurn(this, link.cluster())).run();
      shop.succeeded();
      return busy;
    } catch (Outdated e) {
      return true;
    } catch (KafkaFailure e) {
      shop.failed(Workshop.standing(e));
    } catch (RuntimeException e) {
      LOG.warn("Connection {}: moves are held up", connectionName(), e);
      String cause = Text.oneLine(String.valueOf(e.getMessage()), 500);
      shop.failed(Reason.PROGRESSING.because("held up by an error: " + cause));
    } finally {
      turnOn = null;
    }
    return false;
  }
}

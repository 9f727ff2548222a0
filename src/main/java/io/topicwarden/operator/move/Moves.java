package io.topicwarden.operator.move;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.connection.Link;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.operator.kube.Outdated;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The mover of each connection. Only a process that has links, so only the leader, has any. */
public final class Moves implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Moves.class);

  private final ScheduledExecutorService sweeps = Executors.newSingleThreadScheduledExecutor();
  private final Map<String, Mover> byUid = new ConcurrentHashMap<>();
  private final KubernetesClient client;
  private final KubeApiCalls api;
  private final Connections connections;
  private final Askers askers;

  /** Until the cache of topics is full, a move would take its resource for gone. */
  private volatile boolean running;

  public Moves(
      KubernetesClient client,
      KubeApiCalls api,
      Connections connections,
      Function<ResourceID, Optional<KafkaTopic>> cache,
      Consumer<KafkaTopic> wake) {
    this.client = client;
    this.api = api;
    this.connections = connections;
    askers = new Askers(cache, wake);
  }

  /** A record may have no resource left to ask after it, so each link is looked at once. */
  public void start() {
    running = true;
    var unused = sweeps.scheduleWithFixedDelay(this::sweep, 0, 1, TimeUnit.SECONDS);
  }

  public Mover of(Link link) {
    Mover mover = byUid.get(link.resource().getMetadata().getUid());
    return mover != null ? mover : load(link.resource());
  }

  /** For a connection by name. It asks neither Kafka nor Kubernetes. */
  public long partitionsInFlight(String connection) {
    return byUid.values().stream()
        .filter(mover -> mover.connectionName().equals(connection))
        .mapToLong(mover -> mover.ledger().flights().count())
        .sum();
  }

  @Override
  public void close() {
    running = false;
    sweeps.shutdownNow();
  }

  boolean isRunning() {
    return running;
  }

  /**
   * Gives a mover the right to copy, or names the connection that has it. Connections to one
   * cluster take turns, as they would share its brokers' rates and its cap.
   */
  synchronized Optional<String> takeTurn(Mover mover, Cluster cluster) {
    Optional<String> other =
        byUid.values().stream()
            .filter(peer -> !peer.equals(mover) && peer.occupies(cluster))
            .map(Mover::connectionName)
            .findAny();
    mover.hasTurn(other.isEmpty() ? cluster.id() : null);
    return other;
  }

  /** A live read: the cache may lag behind the last write of the leader before us. */
  private synchronized Mover load(KafkaConnection wanted) {
    String uid = wanted.getMetadata().getUid();
    if (!byUid.containsKey(uid)) {
      Set<String> own = Set.copyOf(connections.own());
      for (KafkaConnection live : client.resources(KafkaConnection.class).list().getItems()) {
        if (own.contains(live.name())) {
          byUid.computeIfAbsent(
              live.getMetadata().getUid(),
              any -> new Mover(this, connections, new LedgerStore(client, api, live), askers));
        }
      }
      byUid.values().forEach(Mover::nudge);
    }
    Mover mover = byUid.get(uid);
    if (mover == null) {
      throw new Outdated();
    }
    return mover;
  }

  private void sweep() {
    try {
      byUid.values().removeIf(mover -> mover.declared().isEmpty());
      connections.links().forEach(this::of);
    } catch (Outdated removed) {
      // Its link goes next.
    } catch (RuntimeException e) {
      LOG.warn("The record of moves cannot be read: {}", e.getMessage());
    }
  }
}

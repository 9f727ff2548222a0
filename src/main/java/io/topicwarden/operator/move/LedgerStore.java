package io.topicwarden.operator.move;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.topicwarden.api.Api;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.ReassignmentStatus;
import io.topicwarden.core.move.Ledger;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.operator.kube.Outdated;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a ledger in its connection's status. While Kafka has anything to be undone, a finalizer
 * keeps the connection, and with it the record and the way to the cluster.
 */
final class LedgerStore {
  static final String FINALIZER = Api.GROUP + "/moves";

  private static final Logger LOG = LoggerFactory.getLogger(LedgerStore.class);

  private final KubernetesClient client;
  private final KubeApiCalls api;
  private final KafkaConnection connection;
  private @Nullable ReassignmentStatus stored;
  private boolean inDoubt;
  private volatile boolean guarded;
  private volatile String clusterId;
  private volatile Ledger ledger;

  LedgerStore(KubernetesClient client, KubeApiCalls api, KafkaConnection live) {
    this.client = client;
    this.api = api;
    connection = live;
    stored = live.getStatus().reassignment;
    guarded = live.hasFinalizer(FINALIZER);
    clusterId = stored == null ? "" : stored.clusterId();
    ledger = stored == null ? Ledger.EMPTY : stored.ledger();
  }

  KafkaConnection connection() {
    return connection;
  }

  Ledger ledger() {
    return ledger;
  }

  String clusterId() {
    return clusterId;
  }

  boolean isGuarded() {
    return guarded;
  }

  /** A record of another cluster says nothing about this one's brokers. */
  void bindTo(String cluster) {
    if (!clusterId.equals(cluster)) {
      if (ledger.holdsAnything()) {
        LOG.warn(
            "Connection {} left its cluster, where this remains: {}", connection.name(), stored);
      }
      save(Ledger.EMPTY);
      clusterId = cluster;
    }
  }

  void save(Ledger next) {
    if (next.holdsAnything()) {
      guard(true);
    }
    ReassignmentStatus status = ReassignmentStatus.of(clusterId, next);
    if (inDoubt || !Objects.equals(status, stored)) {
      inDoubt = true;
      api.mergeStatus(connection, Collections.singletonMap("reassignment", status));
      inDoubt = false;
      stored = status;
    }
    ledger = next;
  }

  void guard(boolean wanted) {
    if (guarded == wanted) {
      return;
    }
    KafkaConnection live =
        client.resources(KafkaConnection.class).withName(connection.name()).get();
    if (live == null || !live.getMetadata().getUid().equals(connection.getMetadata().getUid())) {
      throw new Outdated();
    }
    List<String> finalizers = new ArrayList<>(live.getFinalizers());
    finalizers.remove(FINALIZER);
    if (wanted) {
      finalizers.add(FINALIZER);
    }
    api.replaceFinalizers(live, finalizers);
    guarded = wanted;
  }
}

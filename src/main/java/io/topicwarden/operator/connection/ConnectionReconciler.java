package io.topicwarden.operator.connection;

import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.topicwarden.api.Condition;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaConnectionSpec;
import io.topicwarden.api.KafkaConnectionStatus;
import io.topicwarden.api.KafkaConnectionStatus.BrokerStatus;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.operator.kube.Outdated;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Probes each connection's cluster, again and again, and reports what it finds. */
public final class ConnectionReconciler implements Reconciler<KafkaConnection> {
  private static final Logger LOG = LoggerFactory.getLogger(ConnectionReconciler.class);
  private static final Duration INTERVAL = Duration.ofSeconds(5);
  private static final Duration WHILE_DOWN = Duration.ofSeconds(2);
  private static final String UNAVAILABLE = Reason.KAFKA_UNAVAILABLE.toString();
  private static final String INVALID_SPEC = Reason.INVALID_SPEC.toString();

  private record Finding(Reason.Phase phase, String reason, String message, @Nullable Link link) {}

  private final Connections connections;
  private final KubeApiCalls api;

  public ConnectionReconciler(Connections connections, KubeApiCalls api) {
    this.connections = connections;
    this.api = api;
  }

  @Override
  public List<EventSource<?, KafkaConnection>> prepareEventSources(
      EventSourceContext<KafkaConnection> context) {
    return List.of(connections.wakeups());
  }

  @Override
  public UpdateControl<KafkaConnection> reconcile(
      KafkaConnection resource, Context<KafkaConnection> context) {
    if (context.isPrimaryResourceDeleted() || connections.isElsewhere(resource.name())) {
      connections.drop(resource.name());
      return UpdateControl.noUpdate();
    }
    Finding finding = probe(resource);
    connections.publish(new Connection(resource, finding.link, finding.message));
    try {
      report(resource, finding);
    } catch (Outdated gone) {
      // Its removal is the next event.
    }
    return UpdateControl.<KafkaConnection>noUpdate()
        .rescheduleAfter(finding.reason.equals(UNAVAILABLE) ? WHILE_DOWN : INTERVAL);
  }

  private Finding probe(KafkaConnection resource) {
    KafkaConnectionSpec spec = resource.getSpec();
    try {
      Link link = connections.probe(resource);
      Cluster cluster = link.cluster();
      String expected = spec.clusterId != null ? spec.clusterId : resource.getStatus().clusterId;
      if (expected != null && !expected.equals(cluster.id())) {
        connections.hangUp(resource.name());
        return new Finding(
            Reason.Phase.STALLED,
            "ClusterChanged",
            ("the cluster that answers has the id %s, not %s. All work is stopped; if the change is"
                    + " meant, set spec.clusterId: %1$s")
                .formatted(cluster.id(), expected),
            null);
      }
      return new Finding(Reason.Phase.SETTLED, "Connected", "the cluster answers", link);
    } catch (Unusable e) {
      return failed(e.isInSpec() ? INVALID_SPEC : "SecretUnusable", e.getMessage());
    } catch (KafkaFailure e) {
      String reason =
          switch (e.fault()) {
            case UNREACHABLE -> UNAVAILABLE;
            case LISTENER -> "WrongListener";
            case TLS -> "TlsFailed";
            case LOGIN -> "AuthenticationFailed";
            case SETTINGS -> INVALID_SPEC;
          };
      return failed(reason, e.getMessage());
    }
  }

  /** A Secret, a user or a listener may be on its way, so only a bad spec is a stall. */
  private static Finding failed(String reason, String message) {
    return new Finding(
        reason.equals(INVALID_SPEC) ? Reason.Phase.STALLED : Reason.Phase.RECONCILING,
        reason,
        message,
        null);
  }

  private void report(KafkaConnection resource, Finding finding) {
    KafkaConnectionStatus before = resource.getStatus();
    Link link = finding.link;
    Map<String, Object> changed = new HashMap<>();
    List<Condition> conditions =
        Condition.of(
            link != null,
            finding.phase,
            finding.reason,
            finding.message,
            before.conditions,
            Instant.now());
    if (!Objects.equals(before.observedGeneration, resource.generation())) {
      changed.put("observedGeneration", resource.generation());
    }
    if (!conditions.equals(before.conditions)) {
      changed.put("conditions", conditions);
    }
    if (link != null) {
      List<BrokerStatus> brokers = brokers(link.cluster());
      if (!link.cluster().id().equals(before.clusterId) || !brokers.equals(before.brokers)) {
        changed.put("clusterId", link.cluster().id());
        changed.put("brokers", brokers);
      }
    }
    if (changed.containsKey("conditions")) {
      LOG.info("Connection {}: {}: {}", resource.name(), finding.reason, finding.message);
    }
    if (!changed.isEmpty()) {
      api.mergeStatus(resource, changed);
    }
  }

  private static List<BrokerStatus> brokers(Cluster cluster) {
    return cluster.brokers().stream()
        .filter(Broker::up)
        .map(broker -> new BrokerStatus((long) broker.id(), broker.rack()))
        .toList();
  }
}

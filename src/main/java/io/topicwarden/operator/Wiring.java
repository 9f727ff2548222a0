package io.topicwarden.operator;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.Cloner;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.api.reconciler.RetryInfo;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import io.topicwarden.admission.Caches;
import io.topicwarden.admission.Webhook;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.operator.connection.ConnectionReconciler;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.kube.Events;
import io.topicwarden.operator.kube.KubeApiCalls;
import io.topicwarden.operator.kube.Lanes;
import io.topicwarden.operator.kube.Namespaces;
import io.topicwarden.operator.leader.Election;
import io.topicwarden.operator.leader.Leadership;
import io.topicwarden.operator.move.Moves;
import io.topicwarden.operator.policy.ClusterPolicies;
import io.topicwarden.operator.telemetry.Meters;
import io.topicwarden.operator.topic.DriftScan;
import io.topicwarden.operator.topic.Fleet;
import io.topicwarden.operator.topic.TopicReconciler;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds the operator from its parts. */
final class Wiring implements AutoCloseable {
  /** The text of a whole fleet, in one answer, would take more heap than its cache does. */
  private static final long TOPICS_PER_PAGE = 1000;

  private static final Logger LOG = LoggerFactory.getLogger(Wiring.class);

  private final KubernetesClient client = new KubernetesClientBuilder().build();
  private final Lanes lanes = new Lanes();
  private final Fleet fleet = new Fleet(lanes);
  private final KubeApiCalls api = new KubeApiCalls(client);
  private final Events events = new Events(api, lanes::isBusy);
  private final Namespaces namespaces = new Namespaces(client);
  private final Meters meters = new Meters();
  private final HeapTrim heapTrim = new HeapTrim();
  private final Leadership leadership;
  private final Connections connections;
  private final Moves moves;
  private final ClusterPolicies policies;
  private final DriftScan driftScan;
  private final Controllers controllers;
  private final OperatorOptions options;
  private volatile @Nullable Webhook webhook;
  private boolean closed;

  Wiring(OperatorOptions options) {
    // Or each watch event would be read into a generic resource, and converted from that.
    client.getKubernetesSerialization().registerKubernetesResource(KafkaTopic.class);
    this.options = options;
    leadership =
        options.leaderElect
            ? new Election(client, namespaces.own(), options.lease())
            : Leadership.SOLE;
    connections = new Connections(client, namespaces, options.shard, leadership, meters);
    moves = new Moves(client, api, connections, fleet::get, fleet::wake);
    policies = new ClusterPolicies(client, namespaces, connections, fleet, api);
    driftScan = new DriftScan(connections, fleet, options.scanInterval);
    new Gauges(leadership, connections, fleet, driftScan, moves).register(meters);
    Operator operator =
        new Operator(
            sdk ->
                sdk.withKubernetesClient(client)
                    .withExecutorService(lanes)
                    .withMetrics(new SchedulingHooks())
                    .withResourceCloner(new NoCopies())
                    .withReconciliationTerminationTimeout(Duration.ofSeconds(1))
                    .withCloseClientOnStop(false));
    controllers = new Controllers(operator);
    operator.register(new ConnectionReconciler(connections, api), Wiring::everyEventForEver);

    TopicReconciler topics =
        new TopicReconciler(
            fleet,
            moves,
            connections,
            namespaces,
            policies,
            api,
            events,
            meters,
            Clock.systemUTC());
    operator.register(
        topics,
        controller ->
            everyEventForEver(controller)
                .withInformerListLimit(TOPICS_PER_PAGE)
                .withGenerationAware(false)
                .withOnUpdateFilter(Fleet::needsAnotherLook));
    connections.onChange(fleet::wake);
    namespaces.onChange(name -> fleet.wake(topic -> topic.namespace().equals(name)));
  }

  /** What topics are judged by is known before the first one is. */
  void start() throws IOException {
    CompletableFuture<?> known =
        CompletableFuture.allOf(namespaces.start(), connections.start(), policies.start());
    try {
      known.join();
    } catch (CompletionException e) {
      throw KubernetesClientException.launderThrowable(e.getCause());
    }
    controllers.watch();
    if (options.webhook != null) {
      Caches caches = new AdmissionCaches(connections, policies);
      webhook =
          Webhook.start(options.webhook, options.webhookOptions, client, namespaces.own(), caches);
    }
    leadership.start(this::lead);
    LOG.info("Watching KafkaTopics; own namespace: {}", namespaces.own());
  }

  Meters meters() {
    return meters;
  }

  /** The lease goes only after all that writes to Kafka, and ahead of what may take its time. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (webhook != null) {
      webhook.close();
    }
    moves.close();
    driftScan.close();
    controllers.close();
    policies.close();
    connections.close();
    leadership.close();
    events.close();
    client.close();
    heapTrim.close();
  }

  /** Starts what a standby must not do. */
  private synchronized void lead() {
    if (!closed) {
      controllers.reconcile();
      driftScan.start();
      moves.start();
      events.start();
      policies.startReporting();
    }
  }

  /** All events, for a finalizer that only some resources get; and retries that never run out. */
  private static <R extends HasMetadata> ControllerConfigurationOverrider<R> everyEventForEver(
      ControllerConfigurationOverrider<R> controller) {
    return controller
        .withTriggerReconcilerOnAllEvents(true)
        .withReconciliationMaxInterval(null)
        .withRetry(
            new GenericRetry().withoutMaxAttempts().setInitialInterval(500).setMaxInterval(15_000));
  }

  /** The SDK tells only its metrics what it is about to run and what it has forgotten. */
  private final class SchedulingHooks implements Metrics {
    @Override
    public void reconciliationSubmitted(
        HasMetadata resource, RetryInfo retry, Map<String, Object> metadata) {
      fleet.route(resource);
    }

    @Override
    public void cleanupDone(ResourceID id, Map<String, Object> metadata) {
      // A namesake added while the SDK handles a removal would be forgotten with it.
      if (id.getNamespace().isPresent()) {
        fleet.get(id).ifPresent(fleet::wake);
      } else {
        connections.recheck(id.getName());
      }
    }
  }

  /** No reconciler changes the resource that it is given. */
  private static final class NoCopies implements Cloner {
    @Override
    public <R extends HasMetadata> R clone(R resource) {
      return resource;
    }
  }
}

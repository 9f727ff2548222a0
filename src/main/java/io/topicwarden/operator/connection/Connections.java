package io.topicwarden.operator.connection;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.Resource;
import io.topicwarden.api.Selector;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.Oversight;
import io.topicwarden.operator.kube.Namespaces;
import io.topicwarden.operator.kube.Wakeups;
import io.topicwarden.operator.kube.Watches;
import io.topicwarden.operator.leader.Leadership;
import io.topicwarden.operator.telemetry.Meters;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Every KafkaConnection: as declared, and, where this process leads, as last probed. */
public final class Connections implements AutoCloseable {
  private final SharedIndexInformer<KafkaConnection> informer;
  private final KubernetesClient client;
  private final Namespaces namespaces;
  private final Secrets secrets;
  private final Shard shard;
  private final Leadership leadership;
  private final Meters meters;
  private final Wakeups<KafkaConnection> wakeups = new Wakeups<>();
  private final Map<String, Connection> probed = new ConcurrentHashMap<>();
  private final Map<String, Clients> clients = new ConcurrentHashMap<>();
  private Consumer<Predicate<KafkaTopic>> wakeTopics = affected -> {};

  public Connections(
      KubernetesClient client,
      Namespaces namespaces,
      Shard shard,
      Leadership leadership,
      Meters meters) {
    this.client = client;
    this.namespaces = namespaces;
    secrets = new Secrets(client, namespaces.own(), this::recheck);
    this.shard = shard;
    this.leadership = leadership;
    this.meters = meters;
    informer = client.resources(KafkaConnection.class).runnableInformer(0);
    Watches.onChange(
        informer, Resource::generation, changed -> wakeTopics.accept(on(changed.name())));
    if (!shard.isAll()) {
      Watches.onChange(informer, this::isOwn, wakeups::wake);
    }
  }

  public CompletableFuture<?> start() {
    return informer.start().toCompletableFuture();
  }

  /** The listener is told which topics a change may concern. */
  public void onChange(Consumer<Predicate<KafkaTopic>> listener) {
    wakeTopics = listener;
  }

  public Optional<KafkaConnection> declared(String name) {
    return Optional.ofNullable(informer.getStore().getByKey(name));
  }

  /** The names of those that this install works on. */
  public List<String> own() {
    return informer.getStore().list().stream().filter(this::isOwn).map(Resource::name).toList();
  }

  /**
   * Whether another install has this connection. One that does not exist is every install's to
   * report on, so a cache that lags must not be taken for that.
   */
  public boolean isElsewhere(String name) {
    return !shard.isAll()
        && declared(name)
            .or(
                () ->
                    Optional.ofNullable(
                        client.resources(KafkaConnection.class).withName(name).get()))
            .filter(connection -> !isOwn(connection))
            .isPresent();
  }

  /** Empty until this very spec has been probed; its topics are woken then. */
  public Optional<Connection> probed(KafkaConnection declared) {
    return Optional.ofNullable(probed.get(declared.name())).filter(found -> found.isOf(declared));
  }

  /** Empty while the cluster does not answer, and on a standby. */
  public Optional<Link> link(String name) {
    return declared(name).flatMap(this::probed).map(Connection::link);
  }

  public List<Link> links() {
    return probed.values().stream().map(Connection::link).filter(Objects::nonNull).toList();
  }

  /** The cluster that a connection is bound to, whether or not it answers now. */
  public Optional<String> clusterId(String name) {
    return Optional.ofNullable(probed.get(name))
        .map(Connection::link)
        .map(link -> link.cluster().id())
        .or(() -> declared(name).map(connection -> connection.getStatus().clusterId));
  }

  /** Why a namespace may not use a connection, if so. */
  public Optional<String> refusal(KafkaConnection connection, String namespace) {
    Selector selector = connection.getSpec().namespaceSelector;
    if (selector == null
        ? namespace.equals(namespaces.own())
        : selector.matches(namespaces.labels(namespace))) {
      return Optional.empty();
    }
    String names = selector == null ? namespaces.own() + ", " + namespace : namespace;
    return Optional.of(
        ("spec.connection: the namespace %s may not use the KafkaConnection %s. To let it, the"
                + " connection needs a selector that matches it, such as: namespaceSelector:"
                + " {matchExpressions: [{key: %s, operator: In, values: [%s]}]}")
            .formatted(namespace, connection.name(), Namespaces.NAME_LABEL, names));
  }

  /** Has a connection probed now. */
  public void recheck(String name) {
    declared(name).ifPresent(wakeups::wake);
  }

  @Override
  public void close() {
    List.copyOf(probed.keySet()).forEach(this::drop);
  }

  Wakeups<KafkaConnection> wakeups() {
    return wakeups;
  }

  /** Asks the cluster, with the spec and the Secrets as they are now. */
  Link probe(KafkaConnection resource) throws KafkaFailure, Unusable {
    Clients own = clients.computeIfAbsent(resource.name(), name -> new Clients(oversight(name)));
    try {
      return own.probe(resource, secrets.clientProperties(resource));
    } catch (Unusable e) {
      own.close();
      throw e;
    }
  }

  /** Ends the work in flight. */
  void hangUp(String name) {
    Optional.ofNullable(clients.remove(name)).ifPresent(Clients::close);
  }

  void publish(Connection now) {
    Connection before = probed.put(now.resource().name(), now);
    Predicate<KafkaTopic> its = on(now.resource().name());
    if (before == null || !before.isOf(now.resource()) || !basis(before).equals(basis(now))) {
      wakeTopics.accept(its);
    } else if (brokersUp(before) != brokersUp(now)) {
      wakeTopics.accept(its.and(topic -> !topic.reason().equals(Optional.of(Reason.IN_SYNC))));
    }
  }

  void drop(String name) {
    probed.remove(name);
    hangUp(name);
    secrets.forget(name);
  }

  private boolean isOwn(KafkaConnection connection) {
    return shard.includes(connection.getMetadata().getLabels());
  }

  private Oversight oversight(String name) {
    return new Oversight() {
      @Override
      public Duration writeWindow() {
        boolean handedOver = declared(name).filter(connection -> !isOwn(connection)).isPresent();
        return handedOver ? Duration.ZERO : leadership.writeWindow();
      }

      @Override
      public void called(String operation, int items, long nanos) {
        meters.adminCalled(operation, items, nanos);
      }
    };
  }

  /** What the plan of a topic in sync rests on. A stopped broker is no part of that. */
  private static List<?> basis(Connection connection) {
    Link link = connection.link();
    return link == null
        ? List.of(connection.fault())
        : List.of(
            link.cluster().id(), link.cluster().topicDefaults(), link.cluster().brokers().size());
  }

  private static int brokersUp(Connection connection) {
    return connection.link() == null ? 0 : connection.link().cluster().brokersUp();
  }

  private static Predicate<KafkaTopic> on(String connection) {
    return topic -> topic.connectionName().equals(connection);
  }
}

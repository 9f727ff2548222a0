package io.topicwarden.testbed;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Utils;

/**
 * A real KRaft cluster: brokers 1 to N, broker N in rack-(N mod 3), and a controller of its own so
 * that any broker can be stopped. The bed itself uses the PLAINTEXT listener, so with an authorizer
 * {@code User:ANONYMOUS} must be a super user.
 */
public final class Brokers implements AutoCloseable {
  public static final String PLAINTEXT = "PLAINTEXT";
  public static final String PROXIED = "PROXIED";
  private static final String CONTROLLER = "CONTROLLER";
  private static final int CONTROLLER_ID = 1000;

  public static final class Builder {
    private final int count;
    private final Map<String, String> config = new HashMap<>();
    private final Map<String, String> protocols = new LinkedHashMap<>(Map.of(PLAINTEXT, PLAINTEXT));
    private IntFunction<Map<String, String>> brokerConfig = id -> Map.of();

    private int founders;

    private Builder(int count) {
      this.count = count;
      founders = count;
    }

    /** Only the first so many start. The cluster hears of another when {@code start(id)} comes. */
    public Builder startingWith(int brokers) {
      founders = brokers;
      return this;
    }

    /** Settings for every broker and for the controller. */
    public Builder config(Map<String, String> settings) {
      config.putAll(settings);
      return this;
    }

    /** Settings by broker id, asked for again whenever that broker starts. */
    public Builder brokerConfig(IntFunction<Map<String, String>> settings) {
      brokerConfig = settings;
      return this;
    }

    /** One more client listener, such as {@code listener("SECURE", "SASL_SSL")}. */
    public Builder listener(String name, String securityProtocol) {
      protocols.put(name, securityProtocol);
      return this;
    }

    /** Adds the listener {@link #PROXIED}, on which each broker advertises its {@link Proxy}. */
    public Builder proxied() {
      return listener(PROXIED, PLAINTEXT);
    }

    public Brokers start() {
      var brokers = new Brokers(this);
      Cleanup.atExit(brokers);
      try {
        brokers.startNewCluster();
      } catch (RuntimeException e) {
        Utils.closeQuietly(brokers, "brokers");
        throw e;
      }
      return brokers;
    }
  }

  private final Builder options;
  private final Path folder = Cleanup.tempFolder("kafka");
  private final Map<String, Integer> ports = new ConcurrentHashMap<>();
  private final Map<Integer, KafkaNode> brokers = new TreeMap<>();
  private final Map<Integer, Proxy> proxies = new TreeMap<>();
  private final Set<Integer> serving = ConcurrentHashMap.newKeySet();
  private final KafkaNode controller;
  private volatile Uuid clusterId;
  private volatile Admin admin;

  private Brokers(Builder options) {
    this.options = options;
    controller = new KafkaNode(folder.resolve("controller"), this::controllerConfig);
    for (int i = 1; i <= options.count; i++) {
      int id = i;
      brokers.put(id, new KafkaNode(folder.resolve("broker-" + id), () -> brokerConfig(id)));
      if (options.protocols.containsKey(PROXIED)) {
        proxies.put(id, Proxy.to(port(PROXIED, id)));
      }
    }
  }

  public static Builder of(int count) {
    return new Builder(count);
  }

  public static Brokers start(int count, Map<String, String> config) {
    return of(count).config(config).start();
  }

  /** Starts a broker on its ports and data, and waits until every running broker lists it. */
  public synchronized void start(int id) {
    brokers.get(id).start();
    serving.add(id);
    awaitMembers();
  }

  /** Stops a broker, and waits until the others no longer list it. Needs the controller. */
  public synchronized void stop(int id) {
    if (!controller.isRunning()) {
      throw new IllegalStateException("A broker cannot shut down while the controller is stopped");
    }
    serving.remove(id);
    brokers.get(id).stop();
    awaitMembers();
  }

  /** With no warning where it has a process of its own; else as abruptly as Kafka allows. */
  public synchronized void kill(int id) {
    serving.remove(id);
    brokers.get(id).discard();
  }

  public synchronized void killController() {
    controller.discard();
  }

  public synchronized void stopController() {
    controller.stop();
  }

  /** Starts the controller, and waits until a broker reaches it. */
  public synchronized void startController() {
    controller.start();
    if (!serving.isEmpty()) {
      Unchecked.get(() -> admin.describeMetadataQuorum().quorumInfo().get());
    }
  }

  /** Replaces the cluster with an empty one on the same ports, under a new cluster id. */
  public synchronized void startNewCluster() {
    discardNodes();
    clusterId = Uuid.randomUuid();
    controller.format(clusterId);
    controller.start();
    List<Integer> founders = brokers.keySet().stream().limit(options.founders).toList();
    List<KafkaNode> first = founders.stream().map(brokers::get).toList();
    onEveryBroker(
        broker -> {
          broker.format(clusterId);
          if (first.contains(broker)) {
            broker.start();
          }
        });
    serving.addAll(founders);
    awaitMembers();
    controller.checkRelease();
    first.forEach(KafkaNode::checkRelease);
    admin = Admin.create(Map.of("bootstrap.servers", bootstrap()));
  }

  public String bootstrap() {
    return bootstrap(PLAINTEXT);
  }

  public String bootstrap(String listener) {
    if (!options.protocols.containsKey(listener)) {
      throw new IllegalArgumentException("These brokers have no listener " + listener);
    }
    return brokers.keySet().stream().map(id -> advertised(listener, id)).collect(joining(","));
  }

  /** The bed's own client: do not close it. A new cluster comes with a new one. */
  public Admin admin() {
    return admin;
  }

  public Witness witness() {
    return new Witness(this);
  }

  public String clusterId() {
    return clusterId.toString();
  }

  public Proxy proxy(int id) {
    return proxies.get(id);
  }

  public Collection<Proxy> proxies() {
    return List.copyOf(proxies.values());
  }

  @Override
  public synchronized void close() {
    proxies.values().forEach(Proxy::close);
    discardNodes();
    Cleanup.delete(folder);
    Cleanup.forget(this);
  }

  /** One for each running broker. */
  List<BrokerView> views() {
    return serving.stream().map(this::view).toList();
  }

  private BrokerView view(int id) {
    return new BrokerView(port(PLAINTEXT, id));
  }

  private void awaitMembers() {
    for (int id : serving) {
      String what = "broker " + id + " lists the brokers " + serving;
      brokers.get(id).await(what, () -> view(id).liveBrokers().equals(serving));
    }
  }

  private void discardNodes() {
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
    // Without a controller, a broker would wait five minutes for leave to shut down.
    if (KafkaNode.IN_PROCESS && !serving.isEmpty()) {
      controller.start();
    }
    serving.clear();
    onEveryBroker(KafkaNode::discard);
    controller.discard();
  }

  private void onEveryBroker(Consumer<KafkaNode> action) {
    var all =
        brokers.values().stream()
            .map(
                b -> CompletableFuture.runAsync(() -> action.accept(b), r -> new Thread(r).start()))
            .toArray(CompletableFuture<?>[]::new);
    Unchecked.get(CompletableFuture.allOf(all)::get);
  }

  private int port(String listener, int id) {
    return ports.computeIfAbsent(listener + "/" + id, key -> Loopback.freePort());
  }

  private String bound(String listener, int id) {
    return Loopback.address(port(listener, id));
  }

  private String advertised(String listener, int id) {
    return listener.equals(PROXIED) ? Loopback.address(proxy(id).port()) : bound(listener, id);
  }

  private String listeners(Function<String, String> address) {
    return options.protocols.keySet().stream()
        .map(name -> name + "://" + address.apply(name))
        .collect(joining(","));
  }

  private Map<String, String> controllerConfig() {
    Map<String, String> config = nodeConfig(CONTROLLER_ID, "controller");
    config.put("listeners", CONTROLLER + "://" + bound(CONTROLLER, CONTROLLER_ID));
    config.putAll(options.config);
    return config;
  }

  private Map<String, String> brokerConfig(int id) {
    Map<String, String> config = nodeConfig(id, "broker");
    config.put("broker.rack", "rack-" + id % 3);
    config.put("listeners", listeners(name -> bound(name, id)));
    config.put("advertised.listeners", listeners(name -> advertised(name, id)));
    config.put("inter.broker.listener.name", PLAINTEXT);
    config.putAll(options.config);
    config.putAll(options.brokerConfig.apply(id));
    return config;
  }

  private Map<String, String> nodeConfig(int id, String role) {
    Map<String, String> config = testDefaults(options.count);
    config.put("node.id", String.valueOf(id));
    config.put("process.roles", role);
    config.put("controller.listener.names", CONTROLLER);
    config.put("controller.quorum.voters", CONTROLLER_ID + "@" + bound(CONTROLLER, CONTROLLER_ID));
    config.put(
        "listener.security.protocol.map",
        Stream.concat(
                options.protocols.entrySet().stream(), Stream.of(Map.entry(CONTROLLER, PLAINTEXT)))
            .map(listener -> listener.getKey() + ":" + listener.getValue())
            .collect(joining(",")));
    return config;
  }

  private static Map<String, String> testDefaults(int count) {
    Map<String, String> config = new HashMap<>();
    config.put("auto.create.topics.enable", "false");
    // Little memory and disk.
    config.put("log.cleaner.dedupe.buffer.size", "8388608");
    config.put("log.index.size.max.bytes", "65536");
    config.put("num.network.threads", "2");
    config.put("num.io.threads", "4");
    config.put("background.threads", "4");
    // Retention and compaction act within a second.
    config.put("log.initial.task.delay.ms", "100");
    config.put("log.retention.check.interval.ms", "500");
    config.put("log.cleaner.backoff.ms", "500");
    // Internal topics are quick to make, and outlive any one broker.
    String factor = String.valueOf(Math.min(count, 3));
    config.put("offsets.topic.num.partitions", "1");
    config.put("offsets.topic.replication.factor", factor);
    config.put("transaction.state.log.num.partitions", "1");
    config.put("transaction.state.log.replication.factor", factor);
    config.put("transaction.state.log.min.isr", "1");
    config.put("group.initial.rebalance.delay.ms", "0");
    // Quick to join and leave; fenced only after a silence that load does not explain.
    config.put("broker.heartbeat.interval.ms", "300");
    config.put("broker.session.timeout.ms", "6000");
    return config;
  }
}

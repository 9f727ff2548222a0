package io.topicwarden.testbed;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.topicwarden.api.Api;
import io.topicwarden.api.Condition;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.Resource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * The operator at work on a Kubernetes API. The shared one has the connection {@code default} to
 * the shared brokers, open to all namespaces; a test that stops it starts it again.
 */
public final class Install implements AutoCloseable {
  /** Often, so that tests of drift need not wait. */
  public static final Duration SCAN_INTERVAL = Duration.ofMillis(500);

  private static Install shared;

  private final KubeApi kube;
  private final Path kubeconfig;
  private final String[] flags;
  private OperatorProcess operator;

  public Install(KubeApi kube, Path kubeconfig, String... flags) {
    this.kube = kube;
    this.kubeconfig = kubeconfig;
    this.flags =
        Stream.concat(
                Stream.of("--scan-interval", SCAN_INTERVAL.toMillis() + "ms"), Stream.of(flags))
            .toArray(String[]::new);
  }

  public static synchronized Install shared() {
    if (shared == null) {
      Bed bed = Bed.shared();
      shared = new Install(bed.kube(), shippedAccount(bed.kube()));
      shared.connect("default", bed.brokers().bootstrap(), "namespaceSelector: {}");
    }
    shared.start();
    return shared;
  }

  /**
   * The ServiceAccount and roles that users get, moved to the namespace {@code default}. So every
   * test also shows that they are enough.
   */
  private static Path shippedAccount(KubeApi kube) {
    if (!kube.isReal()) {
      return kube.kubeconfig();
    }
    String manifests = Unchecked.get(() -> Files.readString(Path.of("deploy", "operator.yaml")));
    String rbac =
        Stream.of(manifests.split("(?m)^---$"))
            .filter(document -> document.contains("templates/rbac.yaml"))
            .collect(joining("---"))
            .replace("namespace: \"topicwarden\"", "namespace: default");
    kube.kubectl(rbac, "apply", "-f", "-").orThrow();
    return kube.kubeconfig(kube.token("default", "topicwarden"), "default");
  }

  public static ConditionFactory eventually() {
    return Awaitility.await()
        .atMost(Duration.ofSeconds(90))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .pollInSameThread();
  }

  /** Fails if the check does at any time over several drift scans. */
  public static void throughout(Runnable check) {
    long end = System.nanoTime() + SCAN_INTERVAL.multipliedBy(5).toNanos();
    eventually()
        .until(
            () -> {
              check.run();
              return System.nanoTime() - end > 0;
            });
  }

  public KubeApi kube() {
    return kube;
  }

  public KubernetesClient client() {
    return kube.client();
  }

  public OperatorProcess operator() {
    return operator;
  }

  /** Does nothing if it is running. */
  public synchronized void start() {
    if (operator == null) {
      operator = OperatorProcess.start(kubeconfig, flags);
    }
  }

  /** Kills it, as a crash would. */
  public synchronized void kill() {
    if (operator != null) {
      operator.kill();
      operator = null;
    }
  }

  /** Stops it cleanly, and gives the exit code. */
  public synchronized int stop() {
    int code = operator.stop();
    operator = null;
    return code;
  }

  public void restart() {
    kill();
    start();
  }

  public TopicResource topic(String name) {
    return topic("default", name);
  }

  public TopicResource topic(String namespace, String name) {
    return new TopicResource(this, namespace, name);
  }

  /** {@code more} is further spec fields in YAML's flow style: {@code "clusterId: abc"}. */
  public void connect(String name, String bootstrap, String more) {
    apply(KafkaConnection.class, null, name, "bootstrapServers: '" + bootstrap + "', " + more);
  }

  public KafkaConnection awaitConnection(String name, String reason) {
    Supplier<KafkaConnection> get =
        () -> client().resources(KafkaConnection.class).withName(name).get();
    eventually()
        .untilAsserted(
            () -> {
              KafkaConnection connection = get.get();
              var ready = Condition.find(connection.getStatus().conditions, Condition.READY);
              assertThat(connection.getStatus().observedGeneration)
                  .isEqualTo(connection.generation());
              assertThat(ready.map(Condition::reason)).as("%s", ready).contains(reason);
            });
    return get.get();
  }

  /** Creates a resource or replaces its spec, given as the inside of a YAML flow map. */
  public void apply(Class<? extends Resource> kind, String namespace, String name, String spec) {
    var json = client().getKubernetesSerialization();
    Map<?, ?> fields = (Map<?, ?>) json.unmarshal("spec: {" + spec + "}", Map.class).get("spec");
    var all = client().genericKubernetesResources(ResourceDefinitionContext.fromResourceType(kind));
    var scope = namespace == null ? all : all.inNamespace(namespace);
    if (scope.withName(name).get() != null) {
      var patch = List.of(Map.of("op", "add", "path", "/spec", "value", fields));
      scope.withName(name).patch(PatchContext.of(PatchType.JSON), json.asJson(patch));
      return;
    }
    Map<String, Object> manifest =
        Map.of(
            "apiVersion",
            Api.API_VERSION,
            "kind",
            kind.getSimpleName(),
            "metadata",
            Map.of("name", name),
            "spec",
            fields);
    scope.resource(json.convertValue(manifest, GenericKubernetesResource.class)).create();
  }

  @Override
  public void close() {
    kill();
  }
}

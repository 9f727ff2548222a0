package io.topicwarden.testbed;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.NonDeletingOperation;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A Kubernetes API: the real server where its binaries can be had, else a mock. {@code -Dkube=mock}
 * forces the mock.
 */
public final class KubeApi implements AutoCloseable {
  private static final Pattern REQUEST_TOTAL =
      Pattern.compile(
          "(?m)^apiserver_request_total\\{.*,resource=\"([^\"]+)\".*,subresource=\"([^\"]*)\",verb=\"([^\"]+)\".*}"
              + " (\\S+)$");

  /** The folder of the binaries, or null for the mock. */
  private static final Path TOOLS = findTools();

  private final Path folder = Cleanup.tempFolder("kube");
  private final int port = Loopback.freePort();
  private final String adminToken = UUID.randomUUID().toString();
  private final ApiServer server =
      isRealAvailable()
          ? new RealApiServer(TOOLS, folder, port, adminToken)
          : new MockApiServer(port);
  private final Path kubeconfig = kubeconfig(adminToken, "default");
  private KubernetesClient client;

  private KubeApi() {}

  public static KubeApi start() {
    var api = new KubeApi();
    Cleanup.atExit(api);
    try {
      api.startServer();
      api.client = client(api.kubeconfig);
      api.createNamespace("default");
    } catch (RuntimeException e) {
      api.close();
      throw e;
    }
    return api;
  }

  /** A new client, which the caller closes. */
  public static KubernetesClient client(Path kubeconfig) {
    return new KubernetesClientBuilder()
        .withConfig(Config.fromKubeconfig(kubeconfig.toFile()))
        .build();
  }

  /** The bed's own admin client: do not close it. */
  public KubernetesClient client() {
    return client;
  }

  public boolean isReal() {
    return isRealAvailable();
  }

  public int port() {
    return port;
  }

  /** For the admin, in the namespace {@code default}. */
  public Path kubeconfig() {
    return kubeconfig;
  }

  /** For the admin, through a proxy to {@link #port()}. */
  public Path kubeconfig(Proxy proxy) {
    return kubeconfig(adminToken, "default", proxy.port());
  }

  public Path kubeconfig(String token, String namespace) {
    return kubeconfig(token, namespace, port);
  }

  public Path kubeconfig(String token, String namespace, int viaPort) {
    var context = Map.of("cluster", "testbed", "user", "testbed", "namespace", namespace);
    var config =
        Map.of(
            "apiVersion",
            "v1",
            "kind",
            "Config",
            "current-context",
            "testbed",
            "clusters",
            List.of(Map.of("name", "testbed", "cluster", server.cluster(viaPort))),
            "users",
            List.of(Map.of("name", "testbed", "user", Map.of("token", token))),
            "contexts",
            List.of(Map.of("name", "testbed", "context", context)));
    String yaml = new KubernetesSerialization().asYaml(config);
    return Unchecked.get(
        () -> Files.writeString(Files.createTempFile(folder, "kubeconfig", ""), yaml));
  }

  /** A token of a service account that exists, good for an hour. */
  public String token(String namespace, String serviceAccount) {
    return kubectl("", "create", "token", serviceAccount, "-n", namespace).orThrow().strip();
  }

  /** Creates it unless it exists. */
  public void createNamespace(String name) {
    if (client.namespaces().withName(name).get() == null) {
      client
          .resource(new NamespaceBuilder().withNewMetadata().withName(name).and().build())
          .create();
    }
  }

  /** Runs kubectl as the admin. */
  public Command.Result kubectl(String stdin, String... args) {
    requireReal("kubectl");
    return Command.of(tool("kubectl"), args)
        .kubeconfig(kubeconfig)
        .env(Map.of("KUBECACHEDIR", folder.resolve("cache").toString()))
        .run(stdin);
  }

  /** A program beside the API server, such as helm; else its bare name, to be found on the PATH. */
  public static Path tool(String name) {
    return isRealAvailable() && Files.exists(TOOLS.resolve(name))
        ? TOOLS.resolve(name)
        : Path.of(name);
  }

  /** Applies every file of {@code crds/} and waits until the kinds are served. */
  public void installCrds() {
    installCrds(Path.of("crds"));
  }

  void installCrds(Path crds) {
    if (isReal()) {
      kubectl("", "apply", "-f", crds.toString()).orThrow();
      var definitions = client.resources(CustomResourceDefinition.class);
      Wait.until(
          "the CRDs are established",
          () -> definitions.list().getItems().stream().allMatch(KubeApi::isEstablished));
      return;
    }
    Unchecked.run(
        () -> {
          try (var files = Files.newDirectoryStream(crds, "*.{yaml,yml,json}")) {
            for (Path file : files) {
              client
                  .resourceList(Files.readString(file))
                  .resources()
                  .forEach(crd -> crd.createOr(NonDeletingOperation::update));
            }
          }
        });
  }

  /** Ends the API server without warning. Its data stays. */
  public synchronized void stopServer() {
    server.stop();
  }

  public synchronized void startServer() {
    server.start();
  }

  /**
   * Requests finished since the server last started, from any client, under keys such as {@code GET
   * secrets}, {@code LIST kafkatopics} and {@code PATCH kafkatopics/status}.
   */
  public Map<String, Long> requests() {
    requireReal("Counting requests");
    Map<String, Long> counts = new TreeMap<>();
    for (var line = REQUEST_TOTAL.matcher(client.raw("/metrics")); line.find(); ) {
      String resource = line.group(1) + (line.group(2).isEmpty() ? "" : "/" + line.group(2));
      counts.merge(
          line.group(3) + " " + resource, (long) Double.parseDouble(line.group(4)), Long::sum);
    }
    return counts;
  }

  public long requests(String verb, String resource) {
    return requests().getOrDefault(verb + " " + resource, 0L);
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.close();
    }
    server.close();
    Cleanup.delete(folder);
    Cleanup.forget(this);
  }

  static boolean isRealAvailable() {
    return TOOLS != null;
  }

  private void requireReal(String what) {
    if (!isReal()) {
      throw new IllegalStateException(what + " needs the real API server");
    }
  }

  private static boolean isEstablished(CustomResourceDefinition crd) {
    return crd.getStatus() != null
        && crd.getStatus().getConditions() != null
        && crd.getStatus().getConditions().stream()
            .anyMatch(c -> c.getType().equals("Established") && c.getStatus().equals("True"));
  }

  private static Path findTools() {
    if ("mock".equals(System.getProperty("kube"))) {
      System.err.println("Kubernetes API: fabric8's mock server, as -Dkube=mock asks");
      return null;
    }
    String tools = System.getenv().getOrDefault("KUBEBUILDER_ASSETS", "");
    if (tools.isEmpty()) {
      var install = Command.of(Path.of("bin", "install-test-tools").toAbsolutePath()).run("");
      if (install.exitCode() != 0) {
        System.err.println("Kubernetes API: fabric8's mock server. " + install.stderr().strip());
        return null;
      }
      tools = install.stdout().strip();
    }
    System.err.println("Kubernetes API: a real kube-apiserver and etcd from " + tools);
    return Path.of(tools);
  }
}

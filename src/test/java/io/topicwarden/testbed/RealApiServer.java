package io.topicwarden.testbed;

import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;

/** kube-apiserver on etcd. No controller manager runs, so nothing collects garbage. */
final class RealApiServer implements ApiServer {
  private final Path tools;
  private final Path folder;
  private final int port;
  private final String adminToken;
  private final String etcdUrl = "http://" + Loopback.address(Loopback.freePort());
  private final Child etcd;
  private Child apiServer;

  RealApiServer(Path tools, Path folder, int port, String adminToken) {
    this.tools = tools;
    this.folder = folder;
    this.port = port;
    this.adminToken = adminToken;
    Unchecked.run(this::writeCredentials);
    String peer = "http://" + Loopback.address(Loopback.freePort());
    etcd =
        Command.of(tools.resolve("etcd"), "--data-dir=" + folder.resolve("etcd"))
            .args("--listen-client-urls=" + etcdUrl, "--advertise-client-urls=" + etcdUrl)
            .args("--listen-peer-urls=" + peer, "--initial-advertise-peer-urls=" + peer)
            .args("--initial-cluster=default=" + peer)
            .start(folder.resolve("etcd.log"));
  }

  @Override
  public void start() {
    if (apiServer != null) {
      return;
    }
    etcd.await("etcd is up", () -> isHealthy(etcdUrl));
    Path key = folder.resolve("service-accounts.key");
    apiServer =
        Command.of(tools.resolve("kube-apiserver"), "--etcd-servers=" + etcdUrl)
            .args("--bind-address=" + Loopback.HOST, "--secure-port=" + port)
            .args("--advertise-address=" + Loopback.HOST, "--endpoint-reconciler-type=none")
            .args("--service-cluster-ip-range=127.1.0.0/24", "--cert-dir=" + folder)
            .args("--token-auth-file=" + folder.resolve("tokens.csv"), "--authorization-mode=RBAC")
            .args("--service-account-issuer=https://" + Loopback.address(port))
            .args("--service-account-key-file=" + key, "--service-account-signing-key-file=" + key)
            // It would refuse every pod, since no controller makes the default account.
            .args("--disable-admission-plugins=ServiceAccount")
            .start(folder.resolve("apiserver.log"));
    apiServer.await(
        "the API server has a certificate", () -> Files.exists(folder.resolve("apiserver.key")));
    apiServer.await("the API server is ready", () -> answers("/readyz"));
    apiServer.await("the default namespace exists", () -> answers("/api/v1/namespaces/default"));
  }

  /** Kills it: after SIGTERM it would wait a minute for open watches. */
  @Override
  public void stop() {
    if (apiServer != null) {
      apiServer.close();
      apiServer = null;
    }
  }

  @Override
  public Map<String, String> cluster(int viaPort) {
    return Map.of(
        "server",
        "https://" + Loopback.address(viaPort),
        "certificate-authority",
        folder.resolve("apiserver.crt").toString());
  }

  @Override
  public void close() {
    stop();
    etcd.close();
  }

  private static boolean isHealthy(String etcdUrl) throws IOException {
    try (var body = URI.create(etcdUrl + "/health").toURL().openStream()) {
      return body.read() >= 0;
    }
  }

  private boolean answers(String path) throws Exception {
    var connection =
        (HttpsURLConnection)
            URI.create(cluster(port).get("server") + path).toURL().openConnection();
    var tls = SSLContext.getInstance("TLS");
    String authority = cluster(port).get("certificate-authority");
    tls.init(null, SSLUtils.trustManagers(null, authority, false, null, null), null);
    connection.setSSLSocketFactory(tls.getSocketFactory());
    connection.setRequestProperty("Authorization", "Bearer " + adminToken);
    connection.setReadTimeout(10_000);
    try {
      return connection.getResponseCode() == 200;
    } finally {
      connection.disconnect();
    }
  }

  private void writeCredentials() throws Exception {
    Files.writeString(folder.resolve("tokens.csv"), adminToken + ",admin,admin,system:masters\n");
    var generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    String key =
        Base64.getMimeEncoder()
            .encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
    Files.writeString(
        folder.resolve("service-accounts.key"),
        "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n");
  }
}

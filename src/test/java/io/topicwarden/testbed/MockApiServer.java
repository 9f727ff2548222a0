package io.topicwarden.testbed;

import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import java.util.HashMap;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** fabric8's mock in CRUD mode. It checks no schema, CEL rule or permission. */
final class MockApiServer implements ApiServer {
  // Held here, since a logger that is collected forgets its level.
  private static final Logger REQUEST_LOG = Logger.getLogger(MockWebServer.class.getName());

  private final MockStore store = new MockStore();
  private final int port;
  private KubernetesMockServer server;

  MockApiServer(int port) {
    this.port = port;
    REQUEST_LOG.setLevel(Level.WARNING);
  }

  @Override
  public void start() {
    if (server == null) {
      server =
          new KubernetesMockServer(
              new Context(), new MockWebServer(), new HashMap<>(), store, false);
      server.init(Loopback.ADDRESS, port);
    }
  }

  @Override
  public void stop() {
    if (server != null) {
      server.destroy();
      server = null;
    }
  }

  @Override
  public Map<String, String> cluster(int viaPort) {
    return Map.of("server", "http://" + Loopback.address(viaPort));
  }
}

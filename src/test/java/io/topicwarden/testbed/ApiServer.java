package io.topicwarden.testbed;

import java.util.Map;

/** What {@link KubeApi} runs: the real server or the mock. */
interface ApiServer extends AutoCloseable {
  /** Returns once it serves, with the data that it had when it stopped. */
  void start();

  void stop();

  /** The {@code cluster} entry of a kubeconfig that reaches it through this port. */
  Map<String, String> cluster(int port);

  @Override
  default void close() {
    stop();
  }
}

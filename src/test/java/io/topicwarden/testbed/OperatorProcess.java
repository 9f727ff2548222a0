package io.topicwarden.testbed;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** {@code bin/topicwarden operator} as users run it, logging to {@code target/operator-logs}. */
public final class OperatorProcess implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final int httpPort = Loopback.freePort();
  private final Path logFile;
  private final Child child;

  private OperatorProcess(Path kubeconfig, Map<String, String> env, String... flags) {
    Path logs = Unchecked.get(() -> Files.createDirectories(Path.of("target", "operator-logs")));
    logFile = logs.resolve(System.currentTimeMillis() + "-" + httpPort + ".log");
    child =
        Command.topicwarden("operator", "--http", Loopback.address(httpPort))
            .args(flags)
            .kubeconfig(kubeconfig)
            .env(env)
            .start(logFile);
  }

  /** Returns once {@code /readyz} answers 200. */
  public static OperatorProcess start(Path kubeconfig, String... flags) {
    return start(kubeconfig, Map.of(), flags);
  }

  public static OperatorProcess start(Path kubeconfig, Map<String, String> env, String... flags) {
    var operator = new OperatorProcess(kubeconfig, env, flags);
    try {
      operator.child.await(
          "the operator is ready", () -> operator.send("/readyz").statusCode() == 200);
    } catch (RuntimeException e) {
      operator.close();
      throw e;
    }
    return operator;
  }

  public int httpPort() {
    return httpPort;
  }

  public HttpResponse<String> get(String path) {
    return Unchecked.get(() -> send(path));
  }

  public ProcessHandle handle() {
    return child.handle();
  }

  public Path logFile() {
    return logFile;
  }

  public String log() {
    return child.log();
  }

  /** Sends SIGTERM and returns the exit code. */
  public int stop() {
    return child.stop();
  }

  /** Sends SIGKILL, as a crash would. */
  public void kill() {
    child.close();
  }

  @Override
  public void close() {
    kill();
  }

  private HttpResponse<String> send(String path) throws Exception {
    URI uri = URI.create("http://" + Loopback.address(httpPort) + path);
    return HTTP.send(
        HttpRequest.newBuilder(uri).timeout(Duration.ofSeconds(30)).build(),
        HttpResponse.BodyHandlers.ofString());
  }
}

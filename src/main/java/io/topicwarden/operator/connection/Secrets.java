package io.topicwarden.operator.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.operator.kube.Watches;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Watches the Secrets that connections name, each by itself, so that no other one is ever read. */
final class Secrets {
  private static final long PATIENCE_SECONDS = 20;

  private record Watch(SharedIndexInformer<Secret> informer, CompletableFuture<?> synced) {}

  private final KubernetesClient client;
  private final String namespace;
  private final Consumer<String> recheck;
  private final Map<String, Map<String, Watch>> byConnection = new ConcurrentHashMap<>();

  /** {@code recheck} is given the name of a connection whose Secret has changed. */
  Secrets(KubernetesClient client, String namespace, Consumer<String> recheck) {
    this.client = client;
    this.namespace = namespace;
    this.recheck = recheck;
  }

  /** From now on, the Secrets that this took are watched for the connection, and no others. */
  Map<String, String> clientProperties(KafkaConnection connection) throws Unusable {
    Set<String> used = new HashSet<>();
    try {
      return ClientProperties.of(
          connection.getSpec(),
          (field, name) -> {
            used.add(name);
            return read(connection.name(), field, name);
          });
    } finally {
      keepOnly(connection.name(), used);
    }
  }

  void forget(String connection) {
    keepOnly(connection, Set.of());
    byConnection.remove(connection);
  }

  private SecretData read(String connection, String field, String name) throws Unusable {
    Watch watch = watches(connection).computeIfAbsent(name, unused -> watch(connection, name));
    try {
      watch.synced.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      watches(connection).remove(name);
      watch.informer.stop();
      boolean forbidden =
          e.getCause() instanceof KubernetesClientException refusal && refusal.getCode() == 403;
      throw Unusable.secret(
          field,
          "the Secret %s cannot be read: %s"
              .formatted(
                  name,
                  forbidden
                      ? "the operator needs list and watch on it, in the namespace " + namespace
                      : "the Kubernetes API does not answer"));
    }
    Secret secret = watch.informer.getStore().getByKey(Cache.namespaceKeyFunc(namespace, name));
    if (secret == null) {
      throw Unusable.secret(
          field,
          "there is no Secret %s in the operator's namespace, %s".formatted(name, namespace));
    }
    Map<String, String> values = new HashMap<>();
    secret
        .getData()
        .forEach(
            (key, value) ->
                values.put(
                    key,
                    new String(Base64.getDecoder().decode(requireNonNullElse(value, "")), UTF_8)));
    return new SecretData(field, name, values);
  }

  private Watch watch(String connection, String name) {
    var informer = client.secrets().inNamespace(namespace).withName(name).runnableInformer(0);
    Watches.onChange(informer, Secret::getData, changed -> recheck.accept(connection));
    try {
      // An informer that is refused logs a stack trace, and would at every probe.
      client.secrets().inNamespace(namespace).withField("metadata.name", name).list();
    } catch (KubernetesClientException e) {
      return new Watch(informer, CompletableFuture.failedFuture(e));
    }
    return new Watch(informer, informer.start().toCompletableFuture());
  }

  private void keepOnly(String connection, Set<String> names) {
    Map<String, Watch> watches = watches(connection);
    for (var entry : watches.entrySet()) {
      if (!names.contains(entry.getKey())) {
        entry.getValue().informer.stop();
      }
    }
    watches.keySet().retainAll(names);
  }

  private Map<String, Watch> watches(String connection) {
    return byConnection.computeIfAbsent(connection, unused -> new ConcurrentHashMap<>());
  }
}

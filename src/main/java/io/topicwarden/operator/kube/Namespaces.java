package io.topicwarden.operator.kube;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The cluster's namespaces, from a cache. */
public final class Namespaces {
  public static final String NAME_LABEL = "kubernetes.io/metadata.name";

  private final KubernetesClient client;
  private final SharedIndexInformer<Namespace> informer;

  public Namespaces(KubernetesClient client) {
    this.client = client;
    informer = client.namespaces().runnableInformer(0);
  }

  public CompletableFuture<?> start() {
    return informer.start().toCompletableFuture();
  }

  /** Reports a namespace whose labels have changed, or which has begun to terminate. */
  public void onChange(Consumer<String> listener) {
    Watches.onChange(
        informer,
        namespace -> List.of(namespace.getMetadata().getLabels(), namespace.isMarkedForDeletion()),
        namespace -> listener.accept(namespace.getMetadata().getName()));
  }

  /** The operator's own. */
  public String own() {
    return requireNonNullElse(client.getNamespace(), "default");
  }

  public Map<String, String> labels(String name) {
    return find(name)
        .map(found -> found.getMetadata().getLabels())
        .orElse(Map.of(NAME_LABEL, name));
  }

  public boolean isTerminating(String name) {
    return find(name).filter(Namespace::isMarkedForDeletion).isPresent();
  }

  /** A topic can arrive ahead of its new namespace, and must not slip past a selector so. */
  private Optional<Namespace> find(String name) {
    return Optional.ofNullable(informer.getStore().getByKey(name))
        .or(() -> Optional.ofNullable(client.namespaces().withName(name).get()));
  }
}

package io.topicwarden.operator.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * For the small informers that topics are judged by, which must be in sync before the SDK starts.
 */
public final class Watches {
  private Watches() {}

  /** Reports each addition and removal, and each update that changes {@code aspect}. */
  public static <R extends HasMetadata> void onChange(
      SharedIndexInformer<R> informer, Function<R, ?> aspect, Consumer<R> listener) {
    informer.addEventHandler(
        new ResourceEventHandler<>() {
          @Override
          public void onAdd(R resource) {
            listener.accept(resource);
          }

          @Override
          public void onUpdate(R before, R after) {
            if (!Objects.equals(aspect.apply(before), aspect.apply(after))) {
              listener.accept(after);
            }
          }

          @Override
          public void onDelete(R resource, boolean finalStateUnknown) {
            listener.accept(resource);
          }
        });
  }
}

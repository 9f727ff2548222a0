package io.topicwarden.operator.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceAction;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceEvent;
import java.util.Set;

/** Has a resource reconciled although it has not changed. */
public class Wakeups<R extends HasMetadata> extends AbstractEventSource<Void, R> {
  public Wakeups() {
    super(Void.class, "wakeups");
  }

  /** As a resource event: the SDK drops any other kind for a resource that it has forgotten. */
  public void wake(R resource) {
    if (isRunning()) {
      ResourceID id = ResourceID.fromResource(resource);
      getEventHandler().handleEvent(new ResourceEvent(ResourceAction.UPDATED, id, resource));
    }
  }

  @Override
  public Set<Void> getSecondaryResources(R primary) {
    return Set.of();
  }
}

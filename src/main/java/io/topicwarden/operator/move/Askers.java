package io.topicwarden.operator.move;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.move.Move;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.topic.Mode;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The resources that moves are made for, as the cache has them. */
record Askers(Function<ResourceID, Optional<KafkaTopic>> cache, Consumer<KafkaTopic> waker) {
  static String nameOf(KafkaTopic resource) {
    return resource.namespace() + "/" + resource.name();
  }

  boolean stillWants(Move.Goal goal, String connection) {
    return of(goal, connection)
        .filter(resource -> Mode.of(resource.getSpec().mode()) == Mode.MANAGE)
        .filter(
            resource -> Objects.equals(resource.getSpec().replicationFactor(), (long) goal.to()))
        .isPresent();
  }

  /** Whether a stopped move may yet be taken up again or undone. */
  boolean isUnsettled(Move.Goal goal, String connection) {
    return of(goal, connection).filter(resource -> !has(resource, Reason.IN_SYNC)).isPresent();
  }

  void wake(Move.Goal goal) {
    cached(goal).ifPresent(waker);
  }

  private Optional<KafkaTopic> of(Move.Goal goal, String connection) {
    return cached(goal)
        .filter(resource -> !resource.isMarkedForDeletion() && !has(resource, Reason.CONFLICT))
        .filter(resource -> resource.connectionName().equals(connection))
        .filter(resource -> resource.topicName().equals(goal.topic()));
  }

  private Optional<KafkaTopic> cached(Move.Goal goal) {
    int slash = goal.resource().indexOf('/');
    return cache.apply(
        new ResourceID(
            goal.resource().substring(slash + 1),
            goal.resource().substring(0, Math.max(0, slash))));
  }

  private static boolean has(KafkaTopic resource, Reason reason) {
    return resource.reason().equals(Optional.of(reason));
  }
}

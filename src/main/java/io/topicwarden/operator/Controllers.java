package io.topicwarden.operator;

import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.processing.Controller;
import java.util.function.Consumer;

/** The SDK's controllers, started in two steps, so that a standby has its caches filled. */
final class Controllers implements AutoCloseable {
  private final Operator operator;

  Controllers(Operator operator) {
    this.operator = operator;
  }

  /** Returns once the caches are in sync. Events are noted, and wait for {@link #reconcile}. */
  void watch() {
    each("watch", controller -> controller.start(false));
  }

  void reconcile() {
    each("start", Controller::startEventProcessing);
  }

  /** Gives running reconciles a moment to finish. */
  @Override
  public void close() {
    each("stop", Controller::stop);
    operator.stop();
  }

  private void each(String name, Consumer<Controller<?>> step) {
    operator
        .getConfigurationService()
        .getExecutorServiceManager()
        .boundedExecuteAndWaitForAllToComplete(
            operator.getRegisteredControllers().stream(),
            controller -> {
              step.accept((Controller<?>) controller);
              return null;
            },
            controller -> name);
  }
}

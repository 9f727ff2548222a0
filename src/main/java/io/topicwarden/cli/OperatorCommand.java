package io.topicwarden.cli;

import io.quarkus.runtime.Quarkus;
import io.topicwarden.operator.OperatorApp;
import io.topicwarden.operator.OperatorOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The only command that boots Quarkus. */
@Command(
    name = "operator",
    mixinStandardHelpOptions = true,
    description = "Run the operator, using KUBECONFIG or the pod's service account.",
    footer = {
      "",
      "Examples:",
      "  topicwarden operator",
      "  topicwarden operator --http :8080 --leader-elect --log-format json"
    })
final class OperatorCommand implements Runnable {
  @Mixin private final OperatorOptions options = new OperatorOptions();

  @Override
  public void run() {
    options.publish();
    Quarkus.run(OperatorApp.class);
  }
}

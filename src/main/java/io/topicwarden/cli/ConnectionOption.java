package io.topicwarden.cli;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.cli.manifest.Inventory;
import io.topicwarden.core.topic.Text;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which of the manifests are about the cluster at hand. */
final class ConnectionOption {
  @Option(
      names = "--connection",
      paramLabel = "NAME",
      description = "The KafkaConnection that this cluster is, where the topics name several.")
  private @Nullable String name;

  String among(Inventory inventory) {
    Set<String> named = new TreeSet<>();
    inventory.topics().forEach(topic -> named.add(topic.connection()));
    if (named.isEmpty()) {
      return requireNonNullElse(name, "default");
    } else if (name == null ? named.size() > 1 : !named.contains(name)) {
      throw new UserError(
          "the topics use the connections %s; say which of them this cluster is, with --connection"
              .formatted(Text.some(named, 10)));
    }
    return requireNonNullElse(name, named.iterator().next());
  }
}

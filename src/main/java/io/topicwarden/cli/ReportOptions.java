package io.topicwarden.cli;

import io.topicwarden.cli.manifest.Inventory;
import io.topicwarden.cli.print.Format;
import io.topicwarden.cli.print.Terminal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of the commands that read manifests and report on them. */
final class ReportOptions {
  static final String PATH_HELP = "A YAML or JSON file, a folder of them, or - for stdin.";

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      description = "The namespace of topics that name none, for policies to select by.")
  private @Nullable String namespace;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "text (the default), json, markdown, or github for annotations.")
  Format format = Format.TEXT;

  /** Reads while the caller connects to Kafka, which takes about as long. */
  CompletableFuture<Inventory> beginReading(List<String> paths, Terminal terminal) {
    return CompletableFuture.supplyAsync(
        () -> Inventory.read(paths, terminal.in(), namespace),
        work -> new Thread(work, "manifests").start());
  }

  Inventory read(List<String> paths, Terminal terminal) {
    terminal.progress(() -> "reading manifests");
    return Inventory.read(paths, terminal.in(), namespace);
  }
}

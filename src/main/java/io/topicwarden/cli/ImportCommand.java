package io.topicwarden.cli;

import static java.util.stream.Collectors.joining;

import io.topicwarden.cli.imports.Draft;
import io.topicwarden.cli.imports.Folder;
import io.topicwarden.cli.imports.FromKafka;
import io.topicwarden.cli.imports.FromStrimzi;
import io.topicwarden.cli.imports.Origin;
import io.topicwarden.cli.live.LiveCluster;
import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Sources;
import io.topicwarden.cli.print.Diagnostics;
import io.topicwarden.cli.print.Terminal;
import io.topicwarden.core.topic.Globs;
import io.topicwarden.core.topic.Reserved;
import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.KafkaFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    mixinStandardHelpOptions = true,
    description =
        "Write manifests for live topics, or convert Strimzi's. Changes nothing in Kafka.",
    footer = {
      "",
      "Exit code: 0 done, 1 something could not be read or converted.",
      "",
      "Examples:",
      "  topicwarden import --bootstrap-server kafka:9092 --output-dir topics/",
      "  topicwarden import --bootstrap-server kafka:9092 --include 'orders.*' -n shop",
      "  kubectl get kafkatopics.kafka.strimzi.io -A -o yaml | topicwarden import --from-strimzi -"
    })
final class ImportCommand implements Callable<Integer> {
  private static final String LABEL = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";

  private final Terminal terminal;
  private final Map<Origin, Set<String>> leftOut = new EnumMap<>(Origin.class);
  private boolean failed;

  @Mixin private final KafkaOptions kafka = new KafkaOptions();

  @Option(
      names = "--from-strimzi",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Convert Strimzi's KafkaTopics. " + ReportOptions.PATH_HELP)
  private List<String> strimzi = new ArrayList<>();

  @Option(
      names = {"--include", "--topic"},
      split = ",",
      paramLabel = "PATTERN",
      description = "Only the topics with such a name; * stands for any text.")
  private List<String> include = new ArrayList<>();

  @Option(
      names = "--exclude",
      split = ",",
      paramLabel = "PATTERN",
      description = "Not these topics.")
  private List<String> exclude = new ArrayList<>();

  @Option(names = "--include-internal", description = "Also __*, _schemas and their like.")
  private boolean internal;

  @Option(names = "--include-streams", description = "Also the topics that Kafka Streams makes.")
  private boolean streams;

  @Option(
      names = "--ignore-config",
      split = ",",
      paramLabel = "PATTERN",
      description = "Keys of live topics that a provider owns, to list under ignoreConfig.")
  private List<String> ignoreConfig = new ArrayList<>();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      description = "The namespace to write, where there is none.")
  private @Nullable String namespace;

  @Option(
      names = "--connection",
      paramLabel = "NAME",
      description = "The spec.connection to write.")
  private @Nullable String connection;

  @Option(
      names = {"-d", "--output-dir"},
      paramLabel = "FOLDER",
      description = "Write a file for each topic, in place of stdout.")
  private @Nullable Path folder;

  @Option(names = "--overwrite", description = "Replace files that the folder has.")
  private boolean overwrite;

  ImportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws KafkaFailure {
    checkFlags();
    List<Draft> drafts = strimzi.isEmpty() ? fromKafka() : fromStrimzi();
    leftOut.forEach(
        (origin, names) ->
            terminal.remark(
                "Left out %s (%s); --include-%s takes them too."
                    .formatted(
                        Text.count(
                            names.size(),
                            origin == Origin.INTERNAL ? "internal topic" : "Kafka Streams topic"),
                        Text.some(names, 3),
                        origin.name().toLowerCase(Locale.ROOT))));
    if (drafts.isEmpty()) {
      throw new UserError(
          strimzi.isEmpty()
              ? "found no topic to import"
              : "found no KafkaTopic of Strimzi to convert");
    } else if (folder == null) {
      terminal.print(drafts.stream().map(Draft::yaml).collect(joining("---\n")));
    } else {
      Folder.write(folder, drafts, overwrite);
    }
    List<String> observed = drafts.stream().filter(Draft::isObserved).map(Draft::name).toList();
    terminal.remark(
        "Wrote "
            + Text.count(drafts.size(), "manifest")
            + (folder == null ? "" : " to " + folder)
            + (observed.isEmpty()
                ? "."
                : "; %d in mode Observe, each with a comment that says why: %s"
                    .formatted(observed.size(), Text.some(observed, 5))));
    return failed ? Main.ERROR : 0;
  }

  private void checkFlags() {
    if (strimzi.isEmpty() != kafka.isGiven()) {
      throw new UserError("give either --bootstrap-server HOST:PORT or --from-strimzi PATH");
    } else if (!strimzi.isEmpty() && !ignoreConfig.isEmpty()) {
      throw new UserError("--ignore-config is for live topics; leave it out with --from-strimzi");
    } else if (namespace != null && !namespace.matches(LABEL)) {
      throw new UserError(
          Text.quote(namespace) + " is no namespace; use lower-case letters, digits and '-'");
    } else if (connection != null && !connection.matches("[a-z0-9.-]{1,253}")) {
      throw new UserError(
          Text.quote(connection) + " is no connection; give a KafkaConnection's name");
    }
    for (String pattern : Stream.concat(include.stream(), exclude.stream()).toList()) {
      if (!pattern.strip().matches("[\\w.*-]+")) {
        throw new UserError(
            Text.quote(pattern)
                + " can match no topic; a pattern is a name in which * stands for any text");
      }
    }
  }

  private List<Draft> fromKafka() throws KafkaFailure {
    try (LiveCluster cluster = LiveCluster.open(kafka.clientProperties(), terminal)) {
      cluster.read(this::wants);
      failed = !cluster.unreadable().isEmpty();
      cluster
          .unreadable()
          .forEach((name, why) -> terminal.remark(name + ": error: left out: " + why.getMessage()));
      return new FromKafka(cluster, namespace, connection).drafts(Globs.of(ignoreConfig));
    }
  }

  private List<Draft> fromStrimzi() {
    // A manifest shows that someone means to manage the topic, whatever it is called.
    streams = true;
    FromStrimzi converter = new FromStrimzi(namespace, connection, this::report);
    Sources.read(
        strimzi,
        terminal.in(),
        manifest -> {
          if (manifest.isStrimziTopic() && wants(FromStrimzi.topicName(manifest))) {
            converter.add(manifest);
          }
        },
        this::report);
    List<Draft> drafts = converter.drafts();
    if (!converter.separateClusters().isEmpty()) {
      terminal.remark(
          "The topics are on several clusters, so each names a KafkaConnection of its cluster's"
              + " name: "
              + Text.some(converter.separateClusters(), 10));
    }
    if (!drafts.isEmpty()) {
      terminal.remark(
          "Deletion differs: removing a Strimzi resource deletes its topic, and removing one of"
              + " these keeps it, unless it has deletionPolicy: Delete.");
      terminal.remark(
          "Before you remove Strimzi's, annotate each with strimzi.io/managed=false, or Strimzi"
              + " deletes the topics. See docs/migrating-from-strimzi.md.");
    }
    return drafts;
  }

  private void report(Diagnostic diagnostic) {
    failed |= diagnostic.isError();
    terminal.remark(Diagnostics.text(diagnostic));
  }

  private boolean wants(String topic) {
    if ((!include.isEmpty() && !Globs.of(include).matches(topic))
        || Globs.of(exclude).matches(topic)) {
      return false;
    }
    Origin origin = Origin.of(topic, Reserved.DEFAULT);
    if ((origin == Origin.INTERNAL && !internal) || (origin == Origin.STREAMS && !streams)) {
      leftOut.computeIfAbsent(origin, any -> new TreeSet<>()).add(topic);
      return false;
    }
    return true;
  }
}

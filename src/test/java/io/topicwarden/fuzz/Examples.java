package io.topicwarden.fuzz;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.topicwarden.cli.manifest.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The project's own manifests, from which the odd ones are made. */
public final class Examples {
  private static final Map<Kind, List<String>> TEXTS =
      Map.of(
          Kind.TOPIC, read("topics"),
          Kind.POLICY, read("policies"),
          Kind.CONNECTION, read("connections"));

  private static final YAMLMapper YAML = new YAMLMapper();

  private Examples() {}

  public static String text(Random random, Kind kind) {
    return Fuzz.pick(random, TEXTS.get(kind));
  }

  /** One of a file's documents. */
  public static ObjectNode tree(Random random, String text) {
    try (var documents = YAML.readerFor(ObjectNode.class).<ObjectNode>readValues(text)) {
      return Fuzz.pick(random, documents.readAll());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> read(String folder) {
    try (Stream<Path> files = Files.list(Path.of("examples", folder))) {
      List<String> texts = new ArrayList<>();
      for (Path file : files.sorted().toList()) {
        texts.add(Files.readString(file));
      }
      return texts;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package io.topicwarden.cli.manifest;

import static java.util.Objects.requireNonNull;

import io.topicwarden.api.Api;
import io.topicwarden.cli.yaml.Document;
import io.topicwarden.cli.yaml.YamlMap;
import io.topicwarden.cli.yaml.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The schema of each kind, from the CRD that is packaged with the program. */
public final class Schemas {
  private static final Map<Kind, YamlMap> LOADED = new ConcurrentHashMap<>();

  private Schemas() {}

  /** The CRD's schema, with the fields that every resource has. */
  public static YamlMap of(Kind kind) {
    return LOADED.computeIfAbsent(kind, Schemas::load);
  }

  private static YamlMap load(Kind kind) {
    List<?> versions = (List<?>) requireNonNull(read(kind.crd()).map("spec").get("versions"));
    YamlMap schema = ((YamlMap) versions.get(0)).map("schema").map("openAPIV3Schema");
    YamlMap properties = schema.map("properties");
    properties.put("apiVersion", only(Api.API_VERSION));
    properties.put("kind", only(kind.toString()));
    properties.put("metadata", read("/schemas/metadata.yaml"));
    List<Object> required = new ArrayList<>(List.of("apiVersion", "kind", "metadata"));
    if (schema.get("required") instanceof List<?> more) {
      required.addAll(more);
    }
    schema.put("required", required);
    return schema;
  }

  private static YamlMap only(String word) {
    YamlMap schema = new YamlMap();
    schema.put("type", "string");
    schema.put("enum", List.of(word));
    return schema;
  }

  private static YamlMap read(String resource) {
    List<Document> documents = new ArrayList<>();
    try (InputStream bytes =
        requireNonNull(Schemas.class.getResourceAsStream(resource), resource)) {
      YamlReader.read(
          bytes,
          documents::add,
          remark -> {
            throw new IllegalStateException(resource + ": " + remark);
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return (YamlMap) documents.get(0).value();
  }
}

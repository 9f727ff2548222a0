package io.topicwarden.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.topicwarden.cli.yaml.Document;
import io.topicwarden.cli.yaml.YamlMap;
import io.topicwarden.cli.yaml.YamlReader;
import io.topicwarden.fuzz.Shapes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Odd resources that the API server would store, as far as {@link FieldCheck} can tell. */
public final class Stored {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Stored() {}

  public static ObjectNode resource(Random random, Kind kind) {
    while (true) {
      ObjectNode resource = new Shapes(random).example(kind);
      if (fits(resource, kind)) {
        // As the API server does, it drops a null that is given for a field.
        dropNullFields(resource, Schemas.of(kind));
        if (kind == Kind.TOPIC) {
          resource.withObjectProperty("metadata").put("namespace", "shop");
        }
        return resource;
      }
    }
  }

  private static boolean fits(JsonNode resource, Kind kind) {
    List<Document> read = new ArrayList<>();
    try {
      YamlReader.read(
          new ByteArrayInputStream(JSON.writeValueAsBytes(resource)), read::add, any -> {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (read.size() != 1 || resource.has("items")) {
      return false;
    }
    FieldCheck check = new FieldCheck(kind, new Manifest("", read.get(0)));
    // A null in a list of untyped values is no fit for a file, but may well be stored.
    return check.refusals.isEmpty()
        && check.misfits.stream().allMatch(each -> each.message().startsWith("expected a value"));
  }

  private static void dropNullFields(JsonNode node, YamlMap schema) {
    if (node.isArray()) {
      node.forEach(item -> dropNullFields(item, schema.map("items")));
      return;
    }
    for (var fields = node.properties().iterator(); fields.hasNext(); ) {
      var field = fields.next();
      YamlMap named = schema.map("properties").map(field.getKey());
      YamlMap own = named.isEmpty() ? schema.map("additionalProperties") : named;
      if (field.getValue().isNull() && (!named.isEmpty() || own.containsKey("type"))) {
        fields.remove();
      } else {
        dropNullFields(field.getValue(), own);
      }
    }
  }
}

package io.topicwarden.testbed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.server.mock.KubernetesCrudDispatcher;
import io.fabric8.kubernetes.client.server.mock.crud.KubernetesCrudDispatcherException;
import io.fabric8.mockwebserver.crud.AttributeSet;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.RecordedRequest;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;

/** fabric8's store, mended where an operator would notice that it is no API server. */
final class MockStore extends KubernetesCrudDispatcher {

  /** It takes a status for any version of its resource. */
  @Override
  public synchronized MockResponse dispatch(RecordedRequest request) {
    if (request.getMethod().equals("PUT") && request.getPath().endsWith("/status")) {
      String sent =
          Unchecked.get(
                  () -> asNode(new String(request.getBody().getBytes(), StandardCharsets.UTF_8)))
              .at("/metadata/resourceVersion")
              .asText();
      var stored = findResource(getKey(request.getPath()));
      if (stored != null
          && !Unchecked.get(() -> asNode(stored))
              .at("/metadata/resourceVersion")
              .asText()
              .equals(sent)) {
        return new MockResponse().setResponseCode(HttpURLConnection.HTTP_CONFLICT);
      }
    }
    return super.dispatch(request);
  }

  /** Its merge patch appends to lists, and keeps nulls. */
  @Override
  public JsonNode merge(JsonNode resource, String patch) throws KubernetesCrudDispatcherException {
    return merged(resource.deepCopy(), asNode(patch));
  }

  /** It gives a deletion no new generation, and a namespace no label with its name. */
  @Override
  public void processEvent(
      String path,
      AttributeSet pathAttributes,
      AttributeSet oldAttributes,
      GenericKubernetesResource resource,
      String state) {
    if (state == null) {
      super.processEvent(path, pathAttributes, oldAttributes, resource, null);
      return;
    }
    JsonNode next = Unchecked.get(() -> asNode(state));
    ObjectNode metadata = next.withObject("/metadata");
    String before = oldAttributes == null ? null : map.get(oldAttributes);
    if (metadata.has("deletionTimestamp")
        && before != null
        && !before.contains("\"deletionTimestamp\"")) {
      metadata.put("generation", metadata.path("generation").asLong() + 1);
    }
    if (next.path("kind").asText().equals("Namespace")) {
      metadata.withObject("/labels").set("kubernetes.io/metadata.name", metadata.get("name"));
    }
    super.processEvent(path, pathAttributes, oldAttributes, null, next.toString());
  }

  private static JsonNode merged(JsonNode target, JsonNode patch) {
    if (!patch.isObject()) {
      return patch;
    }
    ObjectNode result =
        target instanceof ObjectNode object ? object : JsonNodeFactory.instance.objectNode();
    patch.forEachEntry(
        (name, value) -> {
          if (value.isNull()) {
            result.remove(name);
          } else {
            result.set(name, merged(result.get(name), value));
          }
        });
    return result;
  }
}

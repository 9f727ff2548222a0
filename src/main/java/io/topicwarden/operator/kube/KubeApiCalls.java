package io.topicwarden.operator.kube;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.topicwarden.api.Api;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.api.Resource;
import io.topicwarden.core.topic.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The few requests that the operator sends, as plain JSON: the client's typed calls copy and parse
 * whole resources where only a version is wanted. Writes that return one throw {@link Outdated}
 * where the resource has changed.
 */
public final class KubeApiCalls {
  /** The client sets no limit of its own, and a burst would crowd out the API server's users. */
  private static final int CONCURRENT_REQUESTS = 24;

  private static final String JSON = "application/json";
  private static final String MERGE_PATCH = "application/merge-patch+json";

  private static final String METADATA_ONLY =
      JSON + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1," + JSON;

  private record Answer(@Nullable Meta metadata) {}

  private record Meta(String resourceVersion, @Nullable String deletionTimestamp) {}

  private final ObjectMapper mapper =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  private final Semaphore slots = new Semaphore(CONCURRENT_REQUESTS, true);
  private final HttpClient http;
  private final String server;

  public KubeApiCalls(KubernetesClient client) {
    http = client.getHttpClient();
    server = client.getMasterUrl().toString().replaceFirst("/$", "");
  }

  /**
   * Gives the new resource version. The metadata goes along whole: the API server would keep a
   * label that is left out, but forget who applied it, so that no later apply could remove it.
   */
  public String replaceStatus(KafkaTopic topic, KafkaTopicStatus status) {
    Map<String, Object> body =
        Map.of(
            "apiVersion",
            Api.API_VERSION,
            "kind",
            topic.getKind(),
            "metadata",
            topic.getMetadata(),
            "status",
            status);
    return version(send("PUT", path(topic) + "/status", JSON, body));
  }

  /** Gives the new resource version. */
  public String replaceFinalizers(Resource resource, List<String> finalizers) {
    Map<String, Object> metadata =
        Map.of(
            "resourceVersion",
            resource.getMetadata().getResourceVersion(),
            "finalizers",
            finalizers);
    return version(send("PATCH", path(resource), MERGE_PATCH, Map.of("metadata", metadata)));
  }

  /** Sets the given fields of a status and leaves the others; a null removes one. */
  public void mergeStatus(Resource resource, Map<String, ? extends @Nullable Object> fields) {
    send("PATCH", path(resource) + "/status", MERGE_PATCH, Map.of("status", fields));
  }

  void createEvent(String namespace, Map<String, Object> event) {
    send("POST", "/api/v1/namespaces/" + namespace + "/events", JSON, event);
  }

  /** A live read, as no cache may be trusted with this before a deletion. */
  public boolean isKindBeingRemoved(Class<? extends Resource> kind) {
    String path =
        "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"
            + HasMetadata.getFullResourceName(kind);
    try {
      return metadata(send("GET", path, JSON, null)).deletionTimestamp() != null;
    } catch (Outdated gone) {
      return true;
    }
  }

  private static String path(Resource resource) {
    String namespace = resource.getMetadata().getNamespace();
    return "/apis/"
        + Api.API_VERSION
        + (namespace == null ? "/" : "/namespaces/" + namespace + "/")
        + resource.getPlural()
        + "/"
        + resource.name();
  }

  private byte[] send(String method, String path, String type, @Nullable Object body) {
    slots.acquireUninterruptibly();
    try {
      HttpRequest.Builder request =
          http.newHttpRequestBuilder()
              .uri(server + path)
              .header("Accept", METADATA_ONLY)
              .timeout(30, TimeUnit.SECONDS);
      if (body != null) {
        request.method(method, type, mapper.writeValueAsString(body));
      }
      HttpResponse<byte[]> response = http.sendAsync(request.build(), byte[].class).get();
      if (response.code() == HttpURLConnection.HTTP_CONFLICT
          || response.code() == HttpURLConnection.HTTP_NOT_FOUND) {
        throw new Outdated();
      } else if (!response.isSuccessful()) {
        throw new KubernetesClientException(
            method + " " + path + ": " + Text.oneLine(response.bodyString(), 1000),
            response.code(),
            null);
      }
      return response.body();
    } catch (IOException | ExecutionException | InterruptedException e) {
      throw KubernetesClientException.launderThrowable(method + " " + path, e);
    } finally {
      slots.release();
    }
  }

  private String version(byte[] answer) {
    return metadata(answer).resourceVersion();
  }

  private Meta metadata(byte[] answer) {
    try {
      // A resource whose last finalizer went may be answered with nothing.
      Meta meta = answer.length == 0 ? null : mapper.readValue(answer, Answer.class).metadata();
      return requireNonNullElse(meta, new Meta("", null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

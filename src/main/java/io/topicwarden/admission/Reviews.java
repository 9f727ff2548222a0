package io.topicwarden.admission;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.TopicPolicy;
import io.topicwarden.core.policy.PolicySet;
import io.topicwarden.core.topic.Text;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers an AdmissionReview. */
final class Reviews {
  private static final int UNPROCESSABLE = 422;
  private static final int MOST_LINES = 100;
  private static final int LONGEST_LINE = 1024;

  private final ObjectMapper mapper =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  private final TopicAdmission topics;

  Reviews(Caches caches) {
    topics = new TopicAdmission(caches);
  }

  /** Throws where the body is no AdmissionReview, which leaves it to the failurePolicy. */
  byte[] answer(byte[] body) throws IOException {
    JsonNode request = mapper.readTree(body).path("request");
    if (!request.path("uid").isTextual()) {
      throw new IOException("expected an AdmissionReview with request.uid");
    }
    Verdict verdict = judge(request);
    Map<String, Object> response = new HashMap<>();
    response.put("uid", request.path("uid"));
    response.put("allowed", verdict.refusals().isEmpty());
    response.put("warnings", lines(verdict.warnings()));
    if (!verdict.refusals().isEmpty()) {
      String message = lines(verdict.refusals()).stream().collect(joining("\n- ", "\n- ", ""));
      response.put("status", Map.of("code", UNPROCESSABLE, "message", message));
    }
    return mapper.writeValueAsBytes(
        Map.of(
            "apiVersion", "admission.k8s.io/v1", "kind", "AdmissionReview", "response", response));
  }

  private Verdict judge(JsonNode request) throws IOException {
    JsonNode object = request.path("object");
    JsonNode old = request.path("oldObject");
    if (!object.isObject() || !request.path("subResource").asText().isEmpty()) {
      return Verdict.CLEAN;
    }
    return switch (request.path("kind").path("kind").asText()) {
      case "KafkaTopic" ->
          topics.judge(
              mapper.treeToValue(object, KafkaTopic.class),
              old.isObject() ? mapper.treeToValue(old, KafkaTopic.class) : null);
      case "TopicPolicy" ->
          old.isObject() && object.path("spec").equals(old.path("spec"))
              ? Verdict.CLEAN
              : judge(mapper.treeToValue(object, TopicPolicy.class));
      default -> Verdict.CLEAN;
    };
  }

  private static Verdict judge(TopicPolicy policy) {
    PolicySet.Report report = PolicySet.read(List.of(policy)).reports().get(0);
    return Verdict.of(report.errors().stream(), report.warnings().stream());
  }

  private static List<String> lines(List<String> texts) {
    return texts.stream().limit(MOST_LINES).map(text -> Text.oneLine(text, LONGEST_LINE)).toList();
  }
}

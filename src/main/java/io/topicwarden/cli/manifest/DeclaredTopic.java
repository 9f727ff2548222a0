package io.topicwarden.cli.manifest;

import io.topicwarden.cli.manifest.Diagnostic.Level;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.core.topic.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A KafkaTopic in a file.
 *
 * @param namespace null where neither the file nor the command line names one
 * @param misfits fields that the API server refuses, and that {@code desired} was read without
 * @param refusals values that the API server refuses
 */
public record DeclaredTopic(
    Manifest manifest,
    @Nullable String namespace,
    String connection,
    DesiredTopic desired,
    List<Problem> misfits,
    List<Problem> refusals) {

  /** Whether it would reach the operator, and be understood there. */
  public boolean isReadable() {
    return misfits.isEmpty() && refusals.isEmpty() && desired.errors().isEmpty();
  }

  public Map<String, String> labels() {
    return manifest.metadata().map("labels").texts();
  }

  /**
   * All that is wrong with it, once for each field. Where the operator may change nothing, a broken
   * rule describes the topic and harms no one, so it is only a warning.
   */
  public List<Diagnostic> diagnose(Review review) {
    List<Diagnostic> found = new ArrayList<>();
    misfits.forEach(problem -> found.add(manifest.say(Level.ERROR, problem)));
    // The rules know more of the cause and the fix than the schema does, except about the name.
    Set<String> said = fields(misfits);
    refusals.stream().map(Problem::field).filter(f -> f.startsWith("metadata")).forEach(said::add);
    if (manifest.name().isEmpty()) {
      said.add("metadata.name");
    }
    for (Problem error : review.errors()) {
      if (!said.contains(error.field())) {
        boolean refused =
            desired.errors().contains(error) || fields(refusals).contains(error.field());
        found.add(refused ? manifest.say(Level.ERROR, error) : unlessIdle(error));
      }
    }
    Set<String> explained = fields(review.errors());
    explained.removeAll(said);
    refusals.stream()
        .filter(problem -> !explained.contains(problem.field()))
        .forEach(problem -> found.add(manifest.say(Level.ERROR, problem)));
    review.violations().forEach(problem -> found.add(manifest.say(Level.ERROR, problem)));
    review.warnings().forEach(problem -> found.add(manifest.say(Level.WARNING, problem)));
    return found;
  }

  /** An error for a topic in Manage mode, and a warning for any other. */
  public Diagnostic unlessIdle(Problem problem) {
    return desired.mode() == Mode.MANAGE || !isReadable()
        ? manifest.say(Level.ERROR, problem)
        : manifest.say(
            Level.WARNING,
            new Problem(problem.field(), problem.message() + " (an error in mode Manage)"));
  }

  /** The field that gives the topic its name. */
  public String nameField() {
    return manifest.fields().map("spec").text("topicName") == null
        ? "metadata.name"
        : "spec.topicName";
  }

  private static Set<String> fields(List<Problem> problems) {
    Set<String> fields = new HashSet<>();
    problems.forEach(problem -> fields.add(problem.field()));
    return fields;
  }
}

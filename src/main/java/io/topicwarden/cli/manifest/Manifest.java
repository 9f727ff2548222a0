package io.topicwarden.cli.manifest;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.cli.yaml.Document;
import io.topicwarden.cli.yaml.YamlMap;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One resource, of any kind, as a file has it. */
public record Manifest(String file, Document document) {

  /** Empty where the document is no mapping. */
  public YamlMap fields() {
    return document.value() instanceof YamlMap map ? map : new YamlMap();
  }

  public String apiVersion() {
    return requireNonNullElse(fields().text("apiVersion"), "");
  }

  public String kind() {
    return requireNonNullElse(fields().text("kind"), "");
  }

  public YamlMap metadata() {
    return fields().map("metadata");
  }

  public String name() {
    return requireNonNullElse(metadata().text("name"), "");
  }

  public @Nullable String namespaceOr(@Nullable String fallback) {
    String namespace = metadata().text("namespace");
    return namespace == null || namespace.isEmpty() ? fallback : namespace;
  }

  public boolean isStrimziTopic() {
    return kind().equals("KafkaTopic") && apiVersion().startsWith("kafka.strimzi.io/");
  }

  public String place() {
    return file + ":" + document.line();
  }

  public Diagnostic say(Diagnostic.Level level, Problem problem) {
    return new Diagnostic(level, file, document.lineOf(problem.field()), label(), problem);
  }

  public Diagnostic error(String field, String message) {
    return say(Diagnostic.Level.ERROR, new Problem(field, message));
  }

  /** What the reader had to say of the way that it is written. */
  public List<Diagnostic> remarks() {
    return document.remarks().stream().map(each -> Diagnostic.of(file, label(), each)).toList();
  }

  private String label() {
    return Text.oneLine(name(), 260);
  }
}

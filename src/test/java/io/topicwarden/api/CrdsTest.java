package io.topicwarden.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.crdv2.generator.CRDPostProcessor;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceSubresourceStatus;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceSubresources;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generates the CRDs from the Java types. Run with -Dupdate to write them to crds/. */
class CrdsTest {
  private static final String HEADER =
      "# Generated from the Java types by: mvn test -Dtest=CrdsTest -Dupdate\n";

  static Stream<Class<? extends Resource>> kinds() {
    return Stream.of(KafkaTopic.class, KafkaConnection.class, TopicPolicy.class);
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void theCommittedCrdIsCurrent(Class<? extends Resource> kind, @TempDir Path scratch)
      throws IOException {
    new CRDGenerator()
        .customResourceClasses(kind)
        .withPostProcessor(finishing(kind))
        .inOutputDir(scratch.toFile())
        .generate();
    Path file = scratch.resolve(HasMetadata.getFullResourceName(kind) + "-v1.yml");
    String generated = HEADER + Files.readString(file).replaceFirst("^#.*\n", "");
    if (Boolean.getBoolean("update")) {
      Files.writeString(committed(kind), generated);
    }
    assertThat(committed(kind)).content().isEqualTo(generated);
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void everyFieldIsDescribed(Class<? extends Resource> kind) throws IOException {
    CustomResourceDefinition crd =
        new KubernetesSerialization()
            .unmarshal(Files.readString(committed(kind)), CustomResourceDefinition.class);
    List<String> fields = new ArrayList<>();
    walk(
        "",
        crd.getSpec().getVersions().get(0).getSchema().getOpenAPIV3Schema(),
        (path, field) -> {
          fields.add(path);
          assertThat(field.getDescription()).as(path).isNotBlank();
        });
    assertThat(fields).contains(".spec", ".status.conditions.reason");
  }

  private static Path committed(Class<? extends Resource> kind) {
    return Path.of("crds", HasMetadata.getPlural(kind) + ".yaml");
  }

  /** Adds what the generator has no annotation for. */
  private static CRDPostProcessor finishing(Class<? extends Resource> kind) {
    return new CRDPostProcessor() {
      @Override
      public HasMetadata process(HasMetadata crd, String specVersion) {
        CustomResourceDefinitionVersion version =
            ((CustomResourceDefinition) crd).getSpec().getVersions().get(0);
        version.setSubresources(
            new CustomResourceSubresources(null, new CustomResourceSubresourceStatus()));
        orderColumns(kind, version);
        JSONSchemaProps root = version.getSchema().getOpenAPIV3Schema();
        root.setDescription(kind.getAnnotation(JsonClassDescription.class).value());
        walk("", root, (path, field) -> finish(field));
        // It has one writer. Tracking who owns each field costs the API server a tenth of a write.
        root.getProperties().get("status").setXKubernetesMapType("atomic");
        return crd;
      }
    };
  }

  private static void orderColumns(Class<?> kind, CustomResourceDefinitionVersion version) {
    List<String> declared =
        Stream.of(kind.getAnnotationsByType(AdditionalPrinterColumn.class))
            .map(AdditionalPrinterColumn::name)
            .toList();
    version.setAdditionalPrinterColumns(
        version.getAdditionalPrinterColumns().stream()
            .sorted(Comparator.comparingInt(column -> declared.indexOf(column.getName())))
            .toList());
    // The API server drops a zero, and a GitOps tool would then see a difference for ever.
    version.getAdditionalPrinterColumns().forEach(column -> column.setPriority(null));
  }

  private static void finish(JSONSchemaProps field) {
    if (field.getItems() != null) {
      finish(field.getItems().getSchema());
    } else if (field.getAdditionalProperties() != null) {
      finish(field.getAdditionalProperties().getSchema());
    } else if ("object".equals(field.getType())
        && (field.getProperties().isEmpty()
            || field.getXKubernetesPreserveUnknownFields() != null)) {
      // A Java Object takes any value: 7d, 0.5, or "retention: unlimited".
      field.setType(null);
      field.setXKubernetesPreserveUnknownFields(true);
    }
    String pattern = field.getPattern();
    if (pattern != null && pattern.matches("\\^\\([\\w|-]+\\)\\$")) {
      // A list of words gets a clearer refusal as an enum.
      field.setPattern(null);
      field.setEnum(
          Stream.of(pattern.substring(2, pattern.length() - 2).split("\\|"))
              .<JsonNode>map(TextNode::valueOf)
              .toList());
    }
  }

  private static void walk(
      String path, JSONSchemaProps schema, BiConsumer<String, JSONSchemaProps> visit) {
    JSONSchemaProps holder = schema;
    if (schema.getItems() != null) {
      holder = schema.getItems().getSchema();
    } else if (schema.getAdditionalProperties() != null) {
      holder = schema.getAdditionalProperties().getSchema();
    }
    holder
        .getProperties()
        .forEach(
            (name, field) -> {
              visit.accept(path + "." + name, field);
              walk(path + "." + name, field, visit);
            });
  }
}

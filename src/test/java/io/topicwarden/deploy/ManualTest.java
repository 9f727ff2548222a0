package io.topicwarden.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.operator.OperatorOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The pages that promise to list everything do. */
class ManualTest {
  @Test
  void everyFlagHasARow() throws IOException {
    assertMentions(
        "install.md",
        CommandSpec.forAnnotatedObject(new OperatorOptions()).options().stream()
            .map(OptionSpec::longestName));
  }

  @Test
  void everyChartValueHasARow() throws IOException {
    Set<String> kubernetesOwn = Set.of("resources", "podSecurityContext");
    List<String> names = new ArrayList<>();
    for (var value : yaml("values.yaml").properties()) {
      if (value.getValue().isEmpty() || kubernetesOwn.contains(value.getKey())) {
        names.add(value.getKey());
      } else {
        value
            .getValue()
            .fieldNames()
            .forEachRemaining(key -> names.add(value.getKey() + "." + key));
      }
    }

    assertMentions("install.md", names.stream());
  }

  @Test
  void everyReasonHasARow() throws IOException {
    assertMentions("troubleshooting.md", Stream.of(Reason.values()).map(Reason::toString));
  }

  @Test
  void everyAlertHasARow() throws IOException {
    assertMentions(
        "operations.md", yaml("monitoring/alerts.yaml").findValuesAsText("alert").stream());
  }

  private static void assertMentions(String page, Stream<String> names) throws IOException {
    List<String> firstCells =
        Pattern.compile("(?m)^\\| .*? \\|")
            .matcher(Files.readString(Path.of("docs", page)))
            .results()
            .flatMap(cell -> Stream.of(cell.group().split("[` ]")))
            .toList();
    assertThat(names).isNotEmpty().isSubsetOf(firstCells);
  }

  private static JsonNode yaml(String file) throws IOException {
    return new YAMLMapper().readTree(Path.of(Chart.FOLDER, file).toFile());
  }
}

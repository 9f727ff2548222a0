package io.topicwarden.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.testbed.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the chart renders. Run with -Dupdate to write deploy/operator.yaml. */
class ChartIT {
  @Test
  void thePlainManifestsAreTheChartWithNoValues() throws IOException {
    Path file = Path.of("deploy", "operator.yaml");
    String rendered =
        "# Generated from deploy/chart with no values: mvn -Dquick test -Dtest=ChartIT -Dupdate\n"
            + Chart.render("").orThrow().replaceAll("\n+", "\n");
    if (System.getProperty("update") != null) {
      Files.writeString(file, rendered);
    }

    assertThat(Files.readString(file)).isEqualTo(rendered);
  }

  @Test
  void theChartAndItsImageHaveTheProjectsVersion() throws IOException {
    String version = Chart.projectVersion();

    assertThat(Files.readAllLines(Path.of(Chart.FOLDER, "Chart.yaml")))
        .contains("version: " + version, "appVersion: " + version);
  }

  @Test
  void aConnectionTakesAListOfServersAndFurtherFields() {
    String values =
        "connection: {bootstrapServers: ['a:1', 'b:2'], spec: {scan: {maxRecords: 50000000}}}";

    assertThat(Chart.render(values).orThrow())
        .contains("bootstrapServers: a:1,b:2", "maxRecords: 50000000")
        .doesNotContain("namespaceSelector");
  }

  @Test
  void withAMountedCertificateTheOperatorWritesNoSecretAndNoWebhook() {
    assertThat(Chart.render("webhook: {certSecret: mine}").orThrow())
        .contains("--webhook-cert-dir", "secretName: \"mine\"")
        .doesNotContain("validatingwebhookconfigurations", "-webhook-tls");
  }

  @Test
  void rolesAreAggregatedOnlyOnRequest() {
    assertThat(Chart.render("").orThrow()).doesNotContain("aggregate-to");
    assertThat(Chart.render("rbac: {aggregate: true}").orThrow())
        .contains("aggregate-to-edit", "aggregate-to-view");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          connection: {bootstrapServer: a}     | bootstrapServer
          replicaCount: 3                      | replicaCount
          logFormat: xml                       | logFormat
          connection: {allNamespaces: true}    | connection.bootstrapServers is missing
          connection: {bootstrapServers: a, allNamespaces: true, spec: {namespaceSelector: {matchLabels: {a: b}}}} | set only one
          """)
  void aMistakeInTheValuesIsNamed(String values, String message) {
    Command.Result result = Chart.render(values);

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.stderr()).contains(message);
  }
}

package io.topicwarden.cli;

import static io.topicwarden.cli.Cli.resource;
import static io.topicwarden.cli.Cli.validate;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ValidateConnectionTest {
  @Test
  void allThatTheOperatorWouldRefuseIsReportedAtOnce() {
    String out =
        check(
            "bootstrapServers: kafka, config: {sasl.jaas.config: hush, request.timeout.ms: soon},"
                + " sasl: {mechanism: PLAIN}");

    assertThat(out)
        .contains(
            "spec.bootstrapServers: 'kafka' is not host:port",
            "spec.config: 'sasl.jaas.config' may not be set",
            "spec.config[request.timeout.ms]: ",
            "spec.sasl.secretName: PLAIN needs a Secret",
            "4 errors")
        .doesNotContain("hush");
  }

  @Test
  void whatTheSchemaRefusesIsReportedOnce() {
    assertThat(check("bootstrapServers: 'k:1', sasl: {mechanism: GSSAPI}"))
        .contains("spec.sasl.mechanism", "1 error,");
  }

  private static String check(String spec) {
    return validate(resource("KafkaConnection", "name: default", spec)).exits(1).out();
  }
}

package io.topicwarden.operator.connection;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaConnectionSpec;
import io.topicwarden.api.ReassignmentSpec;
import io.topicwarden.cli.manifest.Kind;
import io.topicwarden.cli.manifest.Stored;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.fuzz.Fuzz;
import io.topicwarden.testbed.Identity;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Reads connections, and opens none. */
class ConnectionFuzzTest {
  private static final KubernetesSerialization WATCH = new KubernetesSerialization();

  @Test
  void anyStoredConnectionGivesSettingsOrNamesItsFault() throws InterruptedException {
    Identity identity = Identity.authority("ca");
    Map<String, String> secret =
        Map.of(
            "username", "user",
            "password", "hush",
            "ca.crt", identity.certificatePem(),
            "tls.crt", identity.certificatePem(),
            "tls.key", identity.pkcs8Pem());
    Set<String> outcomes = new HashSet<>();
    Fuzz.run(
        500,
        random -> Stored.resource(random, Kind.CONNECTION).toString(),
        stored -> {
          KafkaConnection connection = WATCH.unmarshal(stored, KafkaConnection.class);
          KafkaConnectionSpec spec = connection.getSpec();
          assertThat(spec.scanBudget()).isNotNull();
          if (connection.getStatus().reassignment != null) {
            assertThat(connection.getStatus().reassignment.ledger()).isNotNull();
          }
          try {
            assertThat(ReassignmentSpec.limits(spec.reassignment).partitions()).isPositive();
            assertThat(
                    ClientProperties.of(spec, (field, name) -> new SecretData(field, name, secret)))
                .containsKeys("bootstrap.servers", "security.protocol");
            outcomes.add("settings");
          } catch (Unusable e) {
            assertThat(e.getMessage()).startsWith("spec.").doesNotContain("hush", "Exception");
            outcomes.add("fault");
          } catch (BadValue e) {
            assertThat(e.getMessage()).isNotBlank().doesNotContain("Exception");
          }
        });
    assertThat(outcomes).containsOnly("settings", "fault");
  }
}

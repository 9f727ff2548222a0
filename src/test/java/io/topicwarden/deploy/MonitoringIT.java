package io.topicwarden.deploy;

import static io.topicwarden.testbed.Install.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.testbed.Bed;
import io.topicwarden.testbed.Child;
import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.Loopback;
import io.topicwarden.testbed.Needs;
import io.topicwarden.testbed.Scrape;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Unchecked;
import io.topicwarden.testbed.Witness;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The metrics, and the alerts and the dashboard that rest on them. */
class MonitoringIT {
  private static final Path MONITORING = Path.of(Chart.FOLDER, "monitoring");
  private static final String CONNECTION = "connection=monitoring";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Install install = Install.shared();
  private final Witness kafka = Bed.shared().witness();

  @Test
  void metricsTellWhatHappenedAndNameNoTopic() {
    install.connect("monitoring", Bed.shared().brokers().bootstrap(), "");
    TopicResource drifting = install.topic("monitoring-drifting");
    TopicResource held = install.topic("monitoring-held");
    TopicResource lost = install.topic("monitoring-lost").apply("connection: a-typo");
    try {
      drifting.apply("connection: monitoring").awaitReady();
      held.apply("connection: monitoring, partitions: 1").awaitReady();
      eventually().until(() -> kafka.exists(drifting.name()) && kafka.exists(held.name()));
      kafka.alter(drifting.name(), Map.of("compression.type", "gzip"));
      kafka.produce(held.name(), Witness.records(10).age(Duration.ofDays(2)));
      held.apply("connection: monitoring, retention: {time: 1d}").awaitHeld(Hazard.RETENTION_CUT);

      eventually()
          .untilAsserted(
              () -> {
                Scrape now = Scrape.of(install.operator());
                assertThat(now.sum("topics", CONNECTION)).isEqualTo(2);
                assertThat(now.sum("topics", CONNECTION, "reason=InSync")).isEqualTo(1);
                assertThat(now.sum("holds", CONNECTION, "hazard=RetentionCut")).isEqualTo(1);
                assertThat(now.sum("drift_repairs_total", CONNECTION)).isEqualTo(1);
                assertThat(now.sum("connection_brokers", CONNECTION)).isEqualTo(3);
                assertThat(now.sum("topics", "connection=(missing)")).isPositive();
                assertThat(now.sum("admin_batch_size_sum", "operation=createTopics"))
                    .isGreaterThanOrEqualTo(2);
                assertThat(now.text()).doesNotContain("monitoring-", "a-typo");
              });
    } finally {
      List.of(drifting, held, lost).forEach(TopicResource::remove);
      install.client().resources(KafkaConnection.class).withName("monitoring").delete();
    }
  }

  @Test
  void eachAlertPassesItsTest() throws IOException {
    Path tests = Path.of("src/test/resources/monitoring/alerts-test.yaml");

    Command.of(Needs.program("promtool"), "test", "rules", tests.toString()).run("").orThrow();

    assertThat(Files.readString(tests)).contains(alerts().findValuesAsText("alert"));
  }

  @Test
  void aRealPrometheusHasDataForEveryPanelAndEveryAlert(@TempDir Path folder) throws IOException {
    Command.of(Needs.program("promtool"), "check", "metrics")
        .run(Scrape.of(install.operator()).text())
        .orThrow();
    Stream<String> panels =
        JSON
            .readTree(MONITORING.resolve("dashboard.json").toFile())
            .findValuesAsText("expr")
            .stream()
            .map(query -> query.replace("$connection", ".*").replace("$__rate_interval", "1m"));
    Stream<String> selectors =
        alerts().findValuesAsText("expr").stream()
            .flatMap(rule -> Pattern.compile("topicwarden_\\w+(\\{.*})?").matcher(rule).results())
            .map(MatchResult::group);
    List<String> queries = Stream.concat(panels, selectors).toList();
    Path config =
        Files.writeString(
            folder.resolve("prometheus.yaml"),
            "scrape_configs: [{job_name: t, scrape_interval: 1s, static_configs: [{targets: ['%s']}]}]"
                .formatted(Loopback.address(install.operator().httpPort())));
    String address = Loopback.address(Loopback.freePort());
    install.topic("monitoring-panels").apply("").awaitReady();

    try (Child prometheus =
        Command.of(Needs.program("prometheus"), "--config.file=" + config)
            .args("--web.listen-address=" + address, "--storage.tsdb.path=" + folder)
            .start(folder.resolve("log"))) {
      eventually().until(() -> prometheus.log().contains("Server is ready"));
      eventually()
          .untilAsserted(() -> assertThat(queries).isNotEmpty().allMatch(q -> hasData(address, q)));
    }
  }

  private static boolean hasData(String address, String query) {
    URI uri =
        URI.create("http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8));
    return Unchecked.get(
        () -> {
          try (var answer = uri.toURL().openStream()) {
            return !JSON.readTree(answer).at("/data/result").isEmpty();
          }
        });
  }

  private static JsonNode alerts() throws IOException {
    return new YAMLMapper().readTree(MONITORING.resolve("alerts.yaml").toFile());
  }
}

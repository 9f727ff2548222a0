package io.topicwarden.testbed;

import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Other tests trust the bed's answers, so it shows here that they follow the facts. */
class BedIT {
  private final Bed bed = Bed.shared();
  private final Witness kafka = bed.witness();

  @Test
  void witnessSeesRecordsComeAndGo() {
    kafka.create("bed-records", 2, 3, Map.of("retention.ms", "-1"));
    kafka.produce("bed-records", records(10).partition(0).age(Duration.ofDays(2)));
    kafka.produce("bed-records", records(5).partition(1).keys(i -> "key-" + i));
    assertThat(kafka.count("bed-records")).isEqualTo(15);

    kafka.alter("bed-records", Map.of("retention.ms", "86400000"));
    assertThat(kafka.overrides("bed-records")).isEqualTo(Map.of("retention.ms", "86400000"));
    await().atMost(Wait.PATIENCE).until(() -> kafka.count("bed-records") == 5);

    kafka.delete("bed-records");
    assertThat(kafka.exists("bed-records")).isFalse();
  }

  @Test
  void countsRequestsToTheApiServer() {
    Needs.realApiServer();
    long before = bed.kube().requests("GET", "podtemplates");
    bed.kube().kubectl("", "get", "podtemplate", "absent");
    await()
        .atMost(Wait.PATIENCE)
        .until(() -> bed.kube().requests("GET", "podtemplates") == before + 1);
  }
}

package io.topicwarden.kafka;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;

/** The clients for one Kafka cluster. Safe for many threads, whose calls it joins into batches. */
public final class KafkaCluster implements AutoCloseable {
  private static final Map<String, Object> DEFAULTS =
      Map.of(
          AdminClientConfig.CLIENT_ID_CONFIG,
          "topicwarden",
          AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG,
          15_000,
          AdminClientConfig.ENABLE_METRICS_PUSH_CONFIG,
          false,
          AdminClientConfig.METRIC_REPORTER_CLASSES_CONFIG,
          "",
          AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
          30_000);

  private final Admin admin;
  private final Admin surveyAdmin;
  private final BrokerReader brokers;
  private final TopicReader reader;
  private final TopicWriter writer;
  private final Survey survey;
  private final RecordScanner scanner;
  private final Inspector inspector;

  private KafkaCluster(Map<String, Object> properties) {
    admin = Admin.create(properties);
    try {
      // A broker answers each client in turn, so bulk reads would hold up single changes.
      surveyAdmin = Admin.create(properties);
    } catch (KafkaException e) {
      admin.close(Duration.ZERO);
      throw e;
    }
    brokers = new BrokerReader(admin);
    reader = new TopicReader(admin);
    writer = new TopicWriter(admin);
    survey = new Survey(surveyAdmin);
    scanner = new RecordScanner(properties);
    inspector = new Inspector(admin, brokers, scanner);
  }

  /** Takes Kafka's client properties. Nothing is sent until the first call. */
  public static KafkaCluster open(Map<String, ?> properties) throws KafkaFailure {
    Map<String, Object> all = new HashMap<>(DEFAULTS);
    all.putAll(properties);
    try {
      return new KafkaCluster(all);
    } catch (KafkaException e) {
      throw new KafkaFailure(
          KafkaFailure.Kind.UNAVAILABLE,
          Text.oneLine(String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()), 500));
    }
  }

  public Cluster describe() throws KafkaFailure {
    return brokers.read();
  }

  public String clusterId() throws KafkaFailure {
    return brokers.clusterId();
  }

  public TopicReader reader() {
    return reader;
  }

  public TopicWriter writer() {
    return writer;
  }

  public Survey survey() {
    return survey;
  }

  public Inspector inspector() {
    return inspector;
  }

  /** Calls in flight fail as unavailable. */
  @Override
  public void close() {
    scanner.close();
    surveyAdmin.close(Duration.ZERO);
    admin.close(Duration.ZERO);
  }
}

package io.topicwarden.kafka;

import io.topicwarden.core.topic.Cluster;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.oauthbearer.ClientJwtValidator;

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

  private static final Pattern TOKEN_URL = Pattern.compile("https?://[^\\s,]+");
  private static final String ALLOWED_URLS = "org.apache.kafka.sasl.oauthbearer.allowed.urls";

  private final Knock knock;
  private final Admin admin;
  private final Admin surveyAdmin;
  private final BrokerReader brokers;
  private final TopicReader reader;
  private final TopicWriter writer;
  private final Survey survey;
  private final RecordScanner scanner;
  private final Inspector inspector;

  private KafkaCluster(Map<String, Object> properties, Knock knock, Oversight oversight) {
    this.knock = knock;
    admin = new OverseenAdmin(properties, oversight);
    try {
      // A broker answers each client in turn, so bulk reads would hold up single changes.
      surveyAdmin = new OverseenAdmin(properties, oversight);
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

  /** Takes Kafka's client properties. Fails, with the cause, unless a bootstrap server answers. */
  public static KafkaCluster open(Map<String, ?> properties) throws KafkaFailure {
    return open(properties, Oversight.NONE);
  }

  public static KafkaCluster open(Map<String, ?> properties, Oversight oversight)
      throws KafkaFailure {
    Map<String, Object> all = new HashMap<>(DEFAULTS);
    if (properties.containsKey(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG)) {
      // Kafka refuses a limit per call below that per request, unless it may choose one itself.
      all.remove(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG);
    }
    all.putAll(properties);
    if (all.get(SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL) instanceof String url
        && isTokenUrl(url)) {
      allowTokenUrl(url);
      // Kafka's default links to jose4j, which only a broker has and needs.
      all.putIfAbsent(SaslConfigs.SASL_OAUTHBEARER_JWT_VALIDATOR_CLASS, ClientJwtValidator.class);
    }
    try {
      Knock knock = new Knock(new AdminClientConfig(all), InetAddress::getAllByName);
      knock.requireBroker();
      return new KafkaCluster(all, knock, oversight);
    } catch (KafkaException | IllegalArgumentException e) {
      throw Refusals.ofOpening(e);
    }
  }

  /** Whether OAuth tokens may be fetched from there. */
  public static boolean isTokenUrl(String url) {
    return TOKEN_URL.matcher(url).matches();
  }

  /** Kafka 4 fetches tokens only from the URLs in a system property, separated by commas. */
  private static synchronized void allowTokenUrl(String url) {
    String allowed = System.getProperty(ALLOWED_URLS, "");
    if (!("," + allowed + ",").contains("," + url + ",")) {
      System.setProperty(ALLOWED_URLS, allowed.isEmpty() ? url : allowed + "," + url);
    }
  }

  /** Like {@link #describe}, and where Kafka is silent it looks for the cause. */
  public Cluster probe() throws KafkaFailure {
    try {
      return describe();
    } catch (KafkaFailure e) {
      boolean silent =
          e.kind() == KafkaFailure.Kind.UNAVAILABLE && e.fault() == KafkaFailure.Fault.UNREACHABLE;
      throw silent ? knock.explainSilence() : e;
    }
  }

  public Cluster describe() throws KafkaFailure {
    return brokers.read();
  }

  /** A question that is on its way. */
  public interface Check {
    void await() throws KafkaFailure;
  }

  /** Asks at once whether this is still the cluster with that id. */
  public Check checkId(String expected) {
    return brokers.checkId(expected);
  }

  public TopicReader reader() {
    return reader;
  }

  public TopicWriter writer() {
    return writer;
  }

  public Reassigner reassigner() {
    return new Reassigner(admin);
  }

  public BrokerCapacity capacity() {
    return new BrokerCapacity(surveyAdmin);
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

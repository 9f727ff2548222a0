package io.topicwarden.operator.connection;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.SecuredKafka.MUTUAL_TLS;
import static io.topicwarden.testbed.SecuredKafka.SASL_TLS;
import static io.topicwarden.testbed.SecuredKafka.SCRAM;
import static io.topicwarden.testbed.SecuredKafka.TLS;
import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.Condition;
import io.topicwarden.api.KafkaConnectionStatus.BrokerStatus;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.operator.kube.Watches;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Identity;
import io.topicwarden.testbed.Loopback;
import io.topicwarden.testbed.SecuredKafka;
import io.topicwarden.testbed.TopicResource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to log in works, survives a rotation, and says why when it fails. */
@Execution(ExecutionMode.CONCURRENT)
class SecurityIT {
  /** Every password here has this word in it, and no status or log may. */
  private static final String HUSH = "hush";

  private static final String AWKWARD = HUSH + " \"a\\\" b' \\\\ +%41;= ü\\";

  private final SecuredKafka kafka = SecuredKafka.shared();
  private final ConnectedTenant tenant = new ConnectedTenant();
  private final String user = tenant.name;
  private final String ca =
      "ca: {secretName: %s}"
          .formatted(tenant.secret("ca", Map.of("ca.crt", kafka.authority().certificatePem())));

  @AfterEach
  void nothingHasLeaked() {
    try (tenant) {
      var client = tenant.install.client();
      String statuses =
          client
              .getKubernetesSerialization()
              .asJson(
                  List.of(
                      tenant.connection().getStatus(),
                      client.resources(KafkaTopic.class).inNamespace(tenant.name).list(),
                      client.v1().events().inNamespace(tenant.name).list()));
      assertThat(statuses + tenant.install.operator().log())
          .doesNotContain(HUSH, "PRIVATE KEY", "eyJhbGci");
    }
  }

  @Test
  void tlsConnectsAndTheStatusDescribesTheCluster() {
    connect(TLS, "tls: {%s}, config: {request.timeout.ms: 60000}".formatted(ca)).await("Connected");

    assertThat(tenant.connection().getStatus().clusterId).isEqualTo(kafka.brokers().clusterId());
    assertThat(tenant.connection().getStatus().brokers)
        .containsExactly(new BrokerStatus(1L, "rack-1"));
    readsRecords(created());
  }

  @Test
  void aClientCertificateRotatesThroughEveryFormOfKey() {
    Identity first = kafka.authority().issue(user, "RSA");
    String secret =
        tenant.secret(
            "cert", Map.of("tls.crt", first.certificatePem(), "tls.key", first.traditionalPem()));
    allowAll(user);
    connect(MUTUAL_TLS, "tls: {%s, clientCertificate: {secretName: %s}}".formatted(ca, secret));
    TopicResource bystander = created();
    String version = bystander.version();

    Identity sec1 = kafka.authority().issue(user + "sec1", "EC");
    tenant.secret(
        "cert", Map.of("tls.crt", sec1.certificatePem(), "tls.key", sec1.traditionalPem()));
    actsAs(sec1.name());
    Identity pkcs8 = kafka.authority().issue(user + "pkcs8", "RSA");
    tenant.secret("cert", Map.of("user.crt", pkcs8.certificatePem(), "user.key", pkcs8.pkcs8Pem()));
    actsAs(pkcs8.name());

    assertThat(bystander.version()).isEqualTo(version);
  }

  @Test
  void plainTakesAPasswordWithQuotesAndBackslashes() {
    allowAll(SecuredKafka.PLAIN_USER);
    login(
        "PLAIN",
        "",
        Map.of(
            "username",
            SecuredKafka.PLAIN_USER + "\n",
            "password",
            SecuredKafka.PLAIN_PASSWORD + "\n"));

    readsRecords(created());
  }

  @ParameterizedTest
  @ValueSource(strings = {"SCRAM-SHA-256", "SCRAM-SHA-512"})
  void aScramPasswordRotatesAndDisturbsNothing(String mechanism) {
    String strimzi =
        "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"%s\" password=\"x\";"
            .formatted(user);
    kafka.setPassword(user, mechanism, AWKWARD);
    allowAll(user);
    login(mechanism, "", Map.of("password", AWKWARD, "sasl.jaas.config", strimzi));
    TopicResource topic = created();
    String version = topic.version();

    kafka.setPassword(user, mechanism, AWKWARD + "2");
    tenant.secret("login", Map.of("password", AWKWARD + "2", "sasl.jaas.config", strimzi));

    topic.assertSettled();
    assertThat(topic.version()).isEqualTo(version);
    // A scan logs in afresh, which the former password no longer could.
    readsRecords(topic);
  }

  @Test
  void oauthFetchesTokensOverHttpsAndRotates() {
    kafka.tokens().register(user, AWKWARD);
    allowAll(user);
    String oauth =
        "oauth: {tokenUrl: '%s', scope: topics, extensions: {logicalCluster: a}, %s}"
            .formatted(kafka.tokens().httpsUrl("/token"), ca);
    login("OAUTHBEARER", oauth, Map.of("clientId", user, "clientSecret", AWKWARD));
    TopicResource topic = created();
    String version = topic.version();
    assertThat(kafka.tokens().lastRequest(user))
        .contains("grant_type=client_credentials", "scope=topics");

    kafka.tokens().register(user + "next", AWKWARD + "2");
    tenant.secret("login", Map.of("clientId", user + "next", "clientSecret", AWKWARD + "2"));

    actsAs(user + "next");
    assertThat(topic.version()).isEqualTo(version);
    readsRecords(topic);
  }

  @Test
  void editsThatRaceRotationsNeverSeeAnOutage() {
    allowAll(user);
    String secret = rotateCertificate();
    connect(MUTUAL_TLS, "tls: {%s, clientCertificate: {secretName: %s}}".formatted(ca, secret));
    created();
    Set<Reason> seen = ConcurrentHashMap.newKeySet();
    try (var watch =
        tenant
            .install
            .client()
            .resources(KafkaTopic.class)
            .inNamespace(tenant.name)
            .runnableInformer(0)) {
      Watches.onChange(watch, KafkaTopic::reason, topic -> topic.reason().ifPresent(seen::add));
      watch.run();
      for (int days = 10; days < 18; days++) {
        rotateCertificate();
        tenant.topic("", "retention: {time: %dd}".formatted(days)).awaitReady();
      }
    }
    assertThat(seen).containsExactly(Reason.IN_SYNC);
  }

  @Test
  void aMissingSecretThenKeyThenPasswordAreEachNamedAndRecoverFrom() {
    kafka.setPassword(user, "SCRAM-SHA-512", AWKWARD);
    allowAll(user);
    connect(
        SCRAM,
        "sasl: {mechanism: SCRAM-SHA-512, username: %s, secretName: %1$slogin}".formatted(user));
    TopicResource topic = tenant.topic("", "");
    tenant.await("SecretUnusable", "spec.sasl: there is no Secret " + user + "login", "default");

    tenant.secret("login", Map.of("pass", AWKWARD));
    tenant.await("SecretUnusable", "has no key 'password'", "it has: pass");

    tenant.secret("login", Map.of("password", HUSH));
    tenant.await("AuthenticationFailed", "user name, password or token is wrong");
    eventually()
        .untilAsserted(
            () -> assertThat(topic.await(Reason.KAFKA_UNAVAILABLE)).contains("password"));
    String version = tenant.connection().getMetadata().getResourceVersion();
    eventually()
        .during(Duration.ofSeconds(7))
        .until(() -> tenant.connection().getMetadata().getResourceVersion().equals(version));

    tenant.secret("login", Map.of("password", AWKWARD + "\r\n"));
    topic.awaitReady();
  }

  @Test
  void eachTlsFailureIsNamed() {
    Identity stranger = Identity.authority("stranger").issue(user, "EC");
    String other =
        tenant.secret(
            "other", Map.of("tls.crt", stranger.certificatePem(), "tls.key", stranger.pkcs8Pem()));

    connect(TLS, "tls: {}").await("TlsFailed", "not trusted");
    connect(TLS, "tls: {ca: {secretName: %s, key: tls.crt}}".formatted(other))
        .await("TlsFailed", "not trusted");
    connect(MUTUAL_TLS, "tls: {%s}".formatted(ca)).await("TlsFailed", "client certificate");
    connect(MUTUAL_TLS, "tls: {%s, clientCertificate: {secretName: %s}}".formatted(ca, other))
        .await("TlsFailed", "client certificate");
    tenant
        .connect(
            kafka.brokers().bootstrap(TLS).replace(Loopback.HOST, "localhost"),
            "tls: {%s}".formatted(ca))
        .await("TlsFailed", "not for the host name");
  }

  @Test
  void eachWrongListenerIsNamed() {
    String sasl =
        "sasl: {mechanism: PLAIN, username: a, secretName: %s}"
            .formatted(tenant.secret("login", Map.of("password", HUSH)));

    connect(Brokers.PLAINTEXT, "tls: {}").await("WrongListener", "does not speak TLS");
    connect(TLS, "").await("WrongListener", "speaks TLS, and TLS is not set up");
    connect(Brokers.PLAINTEXT, sasl).await("WrongListener", "takes no SASL login");
    connect(SCRAM, sasl).await("AuthenticationFailed", "does not offer", "it has SCRAM-SHA-512");
    connect(SCRAM, "").await("WrongListener", "wants a SASL login");
  }

  @Test
  void eachOauthFailureIsNamed() {
    Map<String, String> wrong = Map.of("username", user, "password", HUSH);
    Function<String, String> at = url -> "oauth: {tokenUrl: '" + url + "'}";

    login("OAUTHBEARER", at.apply(kafka.tokens().httpUrl("/token")), wrong)
        .await("AuthenticationFailed", "answers HTTP 401");
    login("OAUTHBEARER", at.apply(kafka.tokens().httpsUrl("/token")), wrong)
        .await("TlsFailed", "token endpoint's certificate");
    login("OAUTHBEARER", at.apply("http://" + Loopback.address(Loopback.freePort())), wrong)
        .await("AuthenticationFailed", "token endpoint does not answer");
  }

  @Test
  void aBadSpecStalls() {
    tenant.connect(Loopback.HOST, "").await("InvalidSpec", "'127.0.0.1' is not host:port");
    connect(Brokers.PLAINTEXT, "config: {sasl.jaas.config: %s}".formatted(HUSH))
        .await("InvalidSpec", "'sasl.jaas.config' may not be set");
    connect(Brokers.PLAINTEXT, "config: {request.timeout.ms: soon}")
        .await("InvalidSpec", "request.timeout.ms");

    assertThat(Condition.find(tenant.connection().getStatus().conditions, "Stalled")).isPresent();
  }

  private ConnectedTenant connect(String listener, String more) {
    return tenant.connect(kafka.brokers().bootstrap(listener), more);
  }

  private ConnectedTenant login(String mechanism, String more, Map<String, String> secret) {
    return connect(
        SASL_TLS,
        "tls: {%s}, sasl: {mechanism: %s, secretName: %s, %s}"
            .formatted(ca, mechanism, tenant.secret("login", secret), more));
  }

  private String rotateCertificate() {
    Identity next = kafka.authority().issue(user, "EC");
    return tenant.secret(
        "cert", Map.of("tls.crt", next.certificatePem(), "tls.key", next.pkcs8Pem()));
  }

  private void allowAll(String principal) {
    kafka.allow(principal, ResourceType.TOPIC, tenant.name, AclOperation.ALL);
  }

  private TopicResource created() {
    tenant.await("Connected");
    TopicResource topic = tenant.topic("", "");
    topic.awaitReady();
    eventually().until(() -> kafka.witness().exists(topic.name()));
    return topic;
  }

  /** Creates a topic that no other principal may. */
  private void actsAs(String principal) {
    allowAll(principal);
    kafka.allow(principal, ResourceType.TOPIC, "of-" + principal, AclOperation.ALL);
    tenant.topic(principal, "topicName: of-" + principal).awaitReady();
  }

  private void readsRecords(TopicResource topic) {
    kafka.witness().produce(topic.name(), records(7).age(Duration.ofDays(2)));
    tenant.topic("", "retention: {time: 1d}");
    // Until new clients have taken over, the hold may be for a refused login.
    eventually()
        .untilAsserted(
            () -> assertThat(topic.awaitHeld(Hazard.RETENTION_CUT)).contains("7 records"));
  }
}

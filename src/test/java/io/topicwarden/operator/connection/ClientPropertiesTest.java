package io.topicwarden.operator.connection;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.testbed.Identity;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientPropertiesTest {
  private static final Identity CA = Identity.authority("ca");
  private static final String PLAIN = "sasl: {mechanism: PLAIN, secretName: s}";
  private static final String MUTUAL = "tls: {clientCertificate: {secretName: s}}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clusterId: a                                     | PLAINTEXT
          tls: {}                                          | SSL
          sasl: {mechanism: PLAIN, secretName: s}          | SASL_PLAINTEXT
          tls: {}, sasl: {mechanism: PLAIN, secretName: s} | SASL_SSL
          sasl: {mechanism: AWS_MSK_IAM}                   | SASL_SSL
          """)
  void theProtocolFollowsFromTheFields(String spec, String protocol) throws Unusable {
    assertThat(properties(spec, Map.of("username", "u", "password", "p")))
        .containsEntry("security.protocol", protocol);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " 127.0.0.1:1 , 127.0.0.1:2, ",
        "127.0.0.1:1\\n127.0.0.1:2\\n",
        "127.0.0.1:1,127.0.0.1:2,127.0.0.1:1"
      })
  void addressesMayBeListedLoosely(String written) throws Unusable {
    assertThat(properties("bootstrapServers: \"" + written + "\"", Map.of()))
        .containsEntry("bootstrap.servers", "127.0.0.1:1,127.0.0.1:2");
  }

  @Test
  void kafkaReadsBackAnyPassword() throws Unusable {
    Random random = new Random(1);
    List<String> parts =
        List.of(
            "\"",
            "'",
            "\\",
            "\n",
            "\r",
            "\t",
            " ",
            ";",
            "=",
            "//",
            "/*",
            "n",
            "0",
            "é",
            "🔑",
            "${env:A}",
            " debug=\"true");
    for (int round = 0; round < 500; round++) {
      String password =
          random.ints(8, 0, parts.size()).mapToObj(parts::get).collect(joining())
              + parts.get(round % 3);

      var login = jaas(properties(PLAIN, Map.of("username", password, "password", password)));

      assertThat(login.getOptions()).isEqualTo(Map.of("username", password, "password", password));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {" p ", " p \n", " p \r\n", "\uFEFF p \r\n\r\n"})
  void onlyWhatAnEditorAddsIsDropped(String saved) throws Unusable {
    assertThat(
            jaas(properties(PLAIN, Map.of("username", "u", "password", saved)))
                .getOptions()
                .get("password"))
        .isEqualTo(" p ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC"})
  void everyFormOfAKeyIsTheSameKey(String algorithm) throws Unusable {
    Identity client = CA.issue("client", algorithm);
    String chain = client.certificatePem() + CA.certificatePem();
    String bundle = ("Bag Attributes\n" + chain + client.traditionalPem()).replace("\n", "\r\n");
    for (String key : List.of(client.pkcs8Pem(), client.traditionalPem(), bundle)) {
      Map<String, String> properties =
          properties(MUTUAL, Map.of("tls.crt", bundle, "tls.key", key));

      assertThat(properties).containsEntry("ssl.keystore.certificate.chain", chain);
      assertThat(properties.get("ssl.keystore.key")).startsWith("-----BEGIN PRIVATE KEY-----");
    }
  }

  @Test
  void aKeyThatCannotServeIsNamed() {
    Identity client = CA.issue("client", "EC");
    Identity edwards = CA.issue("client", "Ed25519");
    String crt = client.certificatePem();
    String twice = Base64.getEncoder().encodeToString(crt.getBytes(StandardCharsets.UTF_8));

    refuses(
        MUTUAL,
        Map.of("tls.crt", crt, "tls.key", CA.pkcs8Pem()),
        "tls.key in the Secret s is not the private key of");
    refuses(
        MUTUAL,
        Map.of("tls.crt", crt, "tls.key", CA.issue("a", "RSA").traditionalPem()),
        "is not the private key of");
    refuses(MUTUAL, Map.of("tls.crt", crt, "tls.key", crt), "holds no PEM private key");
    refuses(
        MUTUAL,
        Map.of(
            "tls.crt", crt, "tls.key", client.pkcs8Pem().replace("PRIVATE", "ENCRYPTED PRIVATE")),
        "is encrypted");
    refuses(MUTUAL, Map.of("tls.crt", crt, "tls.key", ""), "tls.key in the Secret s is empty");
    refuses(
        MUTUAL, Map.of("tls.crt", twice, "tls.key", client.pkcs8Pem()), "holds no PEM certificate");
    refuses(
        MUTUAL,
        Map.of("tls.crt", crt.replace("MII", "AAA"), "tls.key", client.pkcs8Pem()),
        "damaged certificate");
    refuses(
        MUTUAL,
        Map.of("tls.crt", edwards.certificatePem(), "tls.key", edwards.pkcs8Pem()),
        "use RSA or ECDSA");
    refuses(MUTUAL, Map.of("ca.crt", crt), "has no key 'tls.crt' or 'user.crt'; it has: ca.crt");
  }

  @Test
  void anAuthorityThatStrimziIsReplacingIsStillTrusted() throws Unusable {
    String former = Identity.authority("former").certificatePem();
    Map<String, String> secret =
        Map.of(
            "ca.crt",
            CA.certificatePem(),
            "ca-2026-01-01T00-00-00Z.crt",
            former,
            "ca.p12",
            "binary");

    assertThat(properties("tls: {ca: {secretName: s}}", secret))
        .containsEntry("ssl.truststore.certificates", CA.certificatePem() + former);
    assertThat(properties("tls: {ca: {secretName: s, key: ca.crt}}", secret))
        .containsEntry("ssl.truststore.certificates", CA.certificatePem());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          config: {config.providers: hush}                          | 'config.providers' may not be set
          config: {ssl.keystore.location: hush}                     | 'ssl.keystore.location' may not be set
          config: {sasl.kerberos.kinit.cmd: hush}                   | may not be set
          config: {metric.reporters: hush}                          | may not be set
          config: {security.protocol: hush}                         | may not be set
          config: {client.id: '${file:hush}'}                       | spec.config[client.id]: write a number or plain text
          config: {client.id: {hush: 1}}                            | spec.config[client.id]
          config: {request.timeout.ms: soon}                        | spec.config[request.timeout.ms]
          bootstrapServers: 'a:1,user:hush@b:1'                     | spec.bootstrapServers: an address with a user
          tls: {ca: {secretName: other/hush}}                       | spec.tls.ca.secretName
          sasl: {mechanism: PLAIN, secretName: s, username: a, usernameKey: b} | not both
          sasl: {mechanism: PLAIN}                                  | spec.sasl.secretName
          sasl: {mechanism: GSSAPI}                                 | spec.sasl.mechanism
          sasl: {mechanism: PLAIN, oauth: {tokenUrl: hush}}         | only for the mechanism OAUTHBEARER
          sasl: {mechanism: AWS_MSK_IAM, secretName: s}             | remove secretName
          sasl: {mechanism: OAUTHBEARER, secretName: s}             | spec.sasl.oauth.tokenUrl
          sasl: {mechanism: OAUTHBEARER, oauth: {tokenUrl: 'file:///hush'}}                 | write an https:// or http:// URL
          sasl: {mechanism: OAUTHBEARER, oauth: {tokenUrl: 'http://127.0.0.1/,file:/hush'}} | write an https:// or http:// URL
          sasl: {mechanism: OAUTHBEARER, oauth: {tokenUrl: 'http://a:hush@127.0.0.1/'}}     | write an https:// or http:// URL
          sasl: {mechanism: OAUTHBEARER, oauth: {tokenUrl: 'http://127.0.0.1', extensions: {'a=b c': hush}}} | spec.sasl.oauth.extensions
          """)
  void aBadSpecIsRefusedWithoutItsValue(String spec, String message) {
    refuses(spec, Map.of(), message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1200000", "'1200000'", "1.2e+06", "'1.2e+06'", "1200000.0"})
  void aNumberMayComeAsHelmWritesIt(String written) throws Unusable {
    assertThat(properties("config: {metadata.max.age.ms: " + written + "}", Map.of()))
        .containsEntry("metadata.max.age.ms", "1200000");
  }

  @Test
  void eachAllowedSettingIsKafkasAndDocumented() throws IOException {
    String page = Files.readString(Path.of("docs", "kafkaconnection.md"));
    for (String key : ConnectionRules.ALLOWED) {
      assertThat(ConsumerConfig.configDef().configKeys().get(key).type)
          .as(key)
          .isNotIn(ConfigDef.Type.CLASS, ConfigDef.Type.PASSWORD);
      assertThat(page).contains("`" + key + "`");
    }
  }

  /** Nothing is instantiated: a login would look for a cloud's metadata service. */
  @Test
  void theClassesForMskIamLoad() throws Exception {
    Map<String, String> properties =
        properties(
            "sasl: {mechanism: AWS_MSK_IAM, aws: {roleArn: 'arn:aws:iam::1:role/a', stsRegion:"
                + " eu-west-1}}",
            Map.of());
    AppConfigurationEntry login = jaas(properties);

    assertThat(properties).containsEntry("sasl.mechanism", "AWS_MSK_IAM");
    assertThat(login.getOptions())
        .isEqualTo(
            Map.of(
                "awsRoleArn",
                "arn:aws:iam::1:role/a",
                "awsRoleSessionName",
                "topicwarden",
                "awsStsRegion",
                "eu-west-1"));
    for (String name :
        List.of(
            login.getLoginModuleName(),
            properties.get("sasl.client.callback.handler.class"),
            "software.amazon.msk.auth.iam.internals.MSKCredentialProvider",
            "software.amazon.msk.auth.iam.internals.AWS4SignedPayloadGenerator",
            "software.amazon.awssdk.services.sts.StsClient",
            "software.amazon.awssdk.http.apache5.Apache5HttpClient")) {
      assertThat(Class.forName(name, false, getClass().getClassLoader()).getDeclaredMethods())
          .isNotEmpty();
    }
  }

  @Test
  void everyExampleGivesPropertiesThatKafkaTakes() throws Exception {
    Identity client = CA.issue("client", "EC");
    Map<String, String> secret =
        Map.of(
            "ca.crt",
            CA.certificatePem(),
            "tls.crt",
            client.certificatePem(),
            "tls.key",
            client.pkcs8Pem(),
            "username",
            "u",
            "password",
            "p");
    try (Stream<Path> examples = Files.list(Path.of("examples", "connections"))) {
      assertThat(examples)
          .isNotEmpty()
          .allSatisfy(
              file -> {
                var spec =
                    new KubernetesSerialization()
                        .unmarshal(Files.readString(file), KafkaConnection.class)
                        .getSpec();
                var config =
                    new AdminClientConfig(
                        ClientProperties.of(
                            spec, (field, name) -> new SecretData(field, name, secret)));
                assertThat(config.getList("bootstrap.servers")).isNotEmpty();
              });
    }
  }

  private static void refuses(String spec, Map<String, String> secret, String message) {
    assertThatThrownBy(() -> properties(spec, secret))
        .isInstanceOf(Unusable.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hush");
  }

  private static Map<String, String> properties(String spec, Map<String, String> secret)
      throws Unusable {
    var parsed =
        new KubernetesSerialization().unmarshal("spec: {" + spec + "}", KafkaConnection.class);
    return ClientProperties.of(
        parsed.getSpec(), (field, name) -> new SecretData(field, name, secret));
  }

  private static AppConfigurationEntry jaas(Map<String, String> properties) {
    var line = new Password(properties.get("sasl.jaas.config"));
    return JaasContext.loadClientContext(Map.of("sasl.jaas.config", line))
        .configurationEntries()
        .get(0);
  }
}

package io.topicwarden.testbed;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** One broker with an authorizer and a listener for each kind of security, shared by the tests. */
public record SecuredKafka(Brokers brokers, Identity authority, TokenServer tokens) {
  public static final String TLS = "TLS";
  public static final String MUTUAL_TLS = "MUTUAL";

  /** Every mechanism, over TLS. */
  public static final String SASL_TLS = "LOGIN";

  /** SCRAM-SHA-512 alone, unencrypted. */
  public static final String SCRAM = "SCRAM";

  public static final String PLAIN_USER = "plain";
  public static final String PLAIN_PASSWORD = "hush \"q\" \\n\\ ${file:/x:y}; é";

  private static final String MODULES = "org.apache.kafka.common.security.";
  private static SecuredKafka shared;

  public static synchronized SecuredKafka shared() {
    if (shared == null) {
      shared = Unchecked.get(SecuredKafka::start);
    }
    return shared;
  }

  public Witness witness() {
    return brokers.witness();
  }

  public void setPassword(String user, String mechanism, String password) {
    var kind = new ScramCredentialInfo(ScramMechanism.fromMechanismName(mechanism), 4096);
    var change = new UserScramCredentialUpsertion(user, kind, password);
    Unchecked.get(brokers.admin().alterUserScramCredentials(List.of(change)).all()::get);
    Wait.until(
        user + " is known",
        () -> brokers.admin().describeUserScramCredentials().users().get().contains(user));
  }

  /** On the topics or groups whose names begin with the prefix. */
  public void allow(String user, ResourceType type, String prefix, AclOperation... operations) {
    allow(user, new ResourcePattern(type, prefix, PatternType.PREFIXED), operations);
  }

  public void allowOnCluster(String user, AclOperation... operations) {
    allow(
        user,
        new ResourcePattern(ResourceType.CLUSTER, "kafka-cluster", PatternType.LITERAL),
        operations);
  }

  public void allow(String user, ResourcePattern pattern, AclOperation... operations) {
    for (AclOperation operation : operations) {
      var acl =
          new AclBinding(
              pattern,
              new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
      Unchecked.get(brokers.admin().createAcls(List.of(acl)).all()::get);
      Wait.until(
          acl + " holds",
          () -> !brokers.admin().describeAcls(acl.toFilter()).values().get().isEmpty());
    }
  }

  static Map<String, String> keyStore(Identity identity) {
    return Map.of(
        "ssl.keystore.type",
        "PEM",
        "ssl.keystore.key",
        identity.pkcs8Pem(),
        "ssl.keystore.certificate.chain",
        identity.certificatePem());
  }

  private static SecuredKafka start() throws IOException {
    Identity authority = Identity.authority("testbed");
    Identity server = authority.issue("server", "RSA");
    TokenServer tokens = new TokenServer(server);
    Cleanup.atExit(tokens);
    System.setProperty("org.apache.kafka.sasl.oauthbearer.allowed.urls", tokens.httpUrl("/keys"));

    Map<String, String> config = new HashMap<>(keyStore(server));
    config.put("ssl.truststore.type", "PEM");
    config.put("ssl.truststore.certificates", authority.certificatePem());
    config.put("ssl.principal.mapping.rules", "RULE:^CN=(.*)$/$1/");
    config.put("listener.name.mutual.ssl.client.auth", "required");
    String scram = MODULES + "scram.ScramLoginModule required;";
    config.put("listener.name.scram.sasl.enabled.mechanisms", "SCRAM-SHA-512");
    config.put("listener.name.scram.scram-sha-512.sasl.jaas.config", scram);
    String login = "listener.name.login.";
    config.put(login + "sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER");
    config.put(login + "scram-sha-256.sasl.jaas.config", scram);
    config.put(login + "scram-sha-512.sasl.jaas.config", scram);
    // PLAIN_PASSWORD, escaped by hand so that a fault in the operator's escaping is not shared.
    config.put(
        login + "plain.sasl.jaas.config",
        MODULES
            + "plain.PlainLoginModule required user_plain='hush \"q\" \\\\n\\\\ ${file:/x:y}; é';");
    config.put(
        login + "oauthbearer.sasl.jaas.config",
        MODULES + "oauthbearer.OAuthBearerLoginModule required;");
    config.put(
        login + "oauthbearer.sasl.server.callback.handler.class",
        MODULES + "oauthbearer.OAuthBearerValidatorCallbackHandler");
    config.put("sasl.oauthbearer.jwks.endpoint.url", tokens.httpUrl("/keys"));
    config.put("sasl.oauthbearer.expected.audience", TokenServer.AUDIENCE);
    config.put("sasl.oauthbearer.expected.issuer", TokenServer.ISSUER);
    Brokers brokers =
        Brokers.of(1)
            .listener(TLS, "SSL")
            .listener(MUTUAL_TLS, "SSL")
            .listener(SASL_TLS, "SASL_SSL")
            .listener(SCRAM, "SASL_PLAINTEXT")
            .config(
                Map.of(
                    "authorizer.class.name",
                        "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                    "super.users", "User:ANONYMOUS"))
            .brokerConfig(id -> config)
            .start();
    return new SecuredKafka(brokers, authority, tokens);
  }
}

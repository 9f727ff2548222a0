package io.topicwarden.faults;

import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.OperatorProcess;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/**
 * Three brokers with an authorizer, a real API server and two operators, all there to be broken.
 */
final class Site implements AutoCloseable {
  private static final String USER = "topicwarden";

  /** The least that the operator needs for all of its features. */
  static final List<AclBinding> ACLS =
      Stream.of(
              acls(
                  ResourceType.TOPIC,
                  "*",
                  "CREATE DESCRIBE_CONFIGS ALTER_CONFIGS ALTER DELETE READ"),
              acls(ResourceType.GROUP, "*", "DESCRIBE"),
              acls(
                  ResourceType.CLUSTER,
                  "kafka-cluster",
                  "DESCRIBE DESCRIBE_CONFIGS ALTER ALTER_CONFIGS"))
          .flatMap(acls -> acls)
          .toList();

  final Brokers brokers;
  final KubeApi kube = KubeApi.start();
  final Install install = new Install(kube, kube.kubeconfig());
  private final Map<String, OperatorProcess> operators = new TreeMap<>();
  private int passwords;
  private int starts;

  Site() {
    String listener = "listener.name.proxied.";
    brokers =
        Brokers.of(3)
            .listener(Brokers.PROXIED, "SASL_PLAINTEXT")
            .config(
                Map.of(
                    "authorizer.class.name",
                        "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                    "super.users", "User:ANONYMOUS"))
            .brokerConfig(
                id ->
                    Map.of(
                        listener + "sasl.enabled.mechanisms", "SCRAM-SHA-512",
                        listener + "scram-sha-512.sasl.jaas.config",
                            "org.apache.kafka.common.security.scram.ScramLoginModule required;"))
            .start();
    kube.installCrds();
    grant(ACLS);
    storePassword(changePassword());
    install.connect(
        "default",
        brokers.bootstrap(Brokers.PROXIED),
        "sasl: {mechanism: SCRAM-SHA-512, secretName: login}, reassignment: {throttle: 200Ki,"
            + " maxPartitions: 4}");
    keepTwoOperatorsRunning();
  }

  /** As a kubelet would: a leader that loses its lease exits. */
  void keepTwoOperatorsRunning() {
    operators.values().removeIf(operator -> !operator.handle().isAlive());
    while (operators.size() < 2) {
      String pod = "pod-" + ++starts + "-";
      operators.put(
          pod,
          OperatorProcess.start(
              kube.kubeconfig(),
              Map.of("HOSTNAME", pod),
              "--leader-elect",
              "--scan-interval",
              "1s"));
    }
  }

  Collection<OperatorProcess> operators() {
    return operators.values();
  }

  /** Waits until the lease names a process that is alive. */
  OperatorProcess leader() {
    return Install.eventually()
        .ignoreExceptions()
        .until(this::holder, Optional::isPresent)
        .orElseThrow();
  }

  /** Gives the new password, which the operator does not have until it is stored. */
  String changePassword() {
    String password = "secret-" + ++passwords;
    var kind = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    retry(
        () ->
            brokers
                .admin()
                .alterUserScramCredentials(
                    List.of(new UserScramCredentialUpsertion(USER, kind, password)))
                .all());
    return password;
  }

  void storePassword(String password) {
    var secret =
        new SecretBuilder()
            .withNewMetadata()
            .withName("login")
            .endMetadata()
            .withStringData(Map.of("username", USER, "password", password));
    kube.client().resource(secret.build()).serverSideApply();
  }

  void grant(List<AclBinding> acls) {
    retry(() -> brokers.admin().createAcls(acls).all());
  }

  void revoke(List<AclBinding> acls) {
    retry(() -> brokers.admin().deleteAcls(acls.stream().map(AclBinding::toFilter).toList()).all());
  }

  /** The run's own calls meet the aftermath of faults too. */
  static <T> T retry(Supplier<KafkaFuture<T>> call) {
    return Install.eventually()
        .ignoreExceptions()
        .until(() -> Optional.ofNullable(call.get().get()), any -> true)
        .orElse(null);
  }

  @Override
  public void close() {
    operators.values().forEach(OperatorProcess::close);
    kube.close();
    brokers.close();
  }

  private Optional<OperatorProcess> holder() {
    keepTwoOperatorsRunning();
    Lease lease = kube.client().leases().withName("topicwarden").get();
    String holder = lease == null ? "" : String.valueOf(lease.getSpec().getHolderIdentity());
    return operators.keySet().stream().filter(holder::startsWith).map(operators::get).findFirst();
  }

  private static Stream<AclBinding> acls(ResourceType type, String name, String operations) {
    return Stream.of(operations.split(" ", -1))
        .map(
            operation ->
                new AccessControlEntry(
                    "User:" + USER, "*", AclOperation.valueOf(operation), AclPermissionType.ALLOW))
        .map(entry -> new AclBinding(new ResourcePattern(type, name, PatternType.LITERAL), entry));
  }
}

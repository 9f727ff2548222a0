package io.topicwarden.admission;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a certificate in a Secret that the replicas share, and has the API server trust it. */
final class OwnCertificate implements Identity.Source {
  private static final Logger LOG = LoggerFactory.getLogger(OwnCertificate.class);
  private static final int TRIES = 3;

  private final KubernetesClient client;
  private final String namespace;
  private final WebhookOptions options;
  private final List<String> hosts;
  private String complaint = "";

  OwnCertificate(
      KubernetesClient client, String namespace, WebhookOptions options, List<String> hosts) {
    this.client = client;
    this.namespace = namespace;
    this.options = options;
    this.hosts = hosts;
  }

  @Override
  public Identity current() throws IOException {
    for (int tried = 1; ; tried++) {
      try {
        Credentials credentials = stored();
        publish(credentials.caBundle());
        return credentials.identity();
      } catch (KubernetesClientException e) {
        // On a conflict another replica was first, and its certificate is as good.
        if (e.getCode() != HttpURLConnection.HTTP_CONFLICT || tried == TRIES) {
          throw new IOException("the Secret " + options.secret + ": " + e.getMessage(), e);
        }
      }
    }
  }

  /** Seldom, as a caBundle that has gone wrong shows at once, in a failed handshake. */
  @Override
  public Duration patience() {
    return complaint.isEmpty() ? Duration.ofMinutes(10) : Duration.ofSeconds(3);
  }

  private Credentials stored() throws IOException {
    var secrets = client.secrets().inNamespace(namespace);
    Secret secret = secrets.withName(options.secret).get();
    Credentials found = new Credentials(secret == null ? Map.of() : secret.getData());
    if (found.isForeign()) {
      throw new IOException(
          ("the Secret %s holds a certificate that the operator did not make; mount it and use"
                  + " --webhook-cert-dir, or name another with --webhook-secret")
              .formatted(options.secret));
    }
    Credentials renewed = found.renewed(hosts, Instant.now());
    if (renewed.equals(found)) {
      return found;
    } else if (secret == null) {
      secrets
          .resource(
              new SecretBuilder()
                  .withNewMetadata()
                  .withName(options.secret)
                  .endMetadata()
                  .withType("kubernetes.io/tls")
                  .withData(renewed.data())
                  .build())
          .create();
    } else {
      secret.setData(renewed.data());
      secrets.resource(secret).update();
    }
    LOG.info("Made a webhook certificate, in the Secret {}", options.secret);
    return renewed;
  }

  /** The configuration may be applied after the operator starts. */
  private void publish(String caBundle) {
    String fault = "";
    try {
      var configurations = client.admissionRegistration().v1().validatingWebhookConfigurations();
      ValidatingWebhookConfiguration found = configurations.withName(options.configuration).get();
      if (found == null) {
        fault = "it does not exist yet";
      } else {
        List<WebhookClientConfig> stale =
            found.getWebhooks().stream()
                .map(webhook -> webhook.getClientConfig())
                .filter(config -> !caBundle.equals(config.getCaBundle()))
                .toList();
        if (!stale.isEmpty()) {
          stale.forEach(config -> config.setCaBundle(caBundle));
          configurations.resource(found).update();
        }
      }
    } catch (KubernetesClientException e) {
      fault = String.valueOf(e.getMessage());
    }
    if (!fault.isEmpty() && !fault.equals(complaint)) {
      LOG.warn(
          "No caBundle is set on the ValidatingWebhookConfiguration {}: {}",
          options.configuration,
          fault);
    }
    complaint = fault;
  }
}

package io.topicwarden.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** How a connection is encrypted, and the certificate that the operator shows. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record Tls(
    @JsonPropertyDescription(
            "The authorities that sign the brokers' certificates. If absent, those that Java"
                + " trusts.")
        @Nullable Authority ca,
    @JsonPropertyDescription("The operator's own certificate, for mutual TLS.")
        @Nullable ClientCertificate clientCertificate) {

  static final String SECRET = "A Secret in the operator's namespace.";
  static final int LONGEST_NAME = 253;

  /** Certificates to trust. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Authority(
      @JsonPropertyDescription(SECRET) @Required @Size(min = 1, max = LONGEST_NAME)
          @Nullable String secretName,
      @JsonPropertyDescription(
              "The key with the certificates, as PEM. If absent, ca.crt and every ca-*.crt.")
          @Size(max = LONGEST_NAME)
          @Nullable String key) {}

  /** A certificate and its private key. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record ClientCertificate(
      @JsonPropertyDescription(SECRET) @Required @Size(min = 1, max = LONGEST_NAME)
          @Nullable String secretName,
      @JsonPropertyDescription(
              "The key with the certificate chain, as PEM. If absent, tls.crt or user.crt.")
          @Size(max = LONGEST_NAME)
          @Nullable String certificateKey,
      @JsonPropertyDescription(
              "The key with the private key, as PEM. If absent, tls.key or user.key.")
          @Size(max = LONGEST_NAME)
          @Nullable String privateKeyKey) {}
}

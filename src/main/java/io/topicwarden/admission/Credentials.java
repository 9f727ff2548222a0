package io.topicwarden.admission;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the webhook's Secret holds. A renewal keeps the authority's key, so the old caBundle trusts
 * the new certificate and the new one the old: replicas and API servers may switch in any order.
 *
 * @param data in base64, as in the Secret
 */
record Credentials(Map<String, String> data) {
  private static final String CERTIFICATE = "tls.crt";
  private static final String KEY = "tls.key";
  private static final String AUTHORITY = "ca.crt";
  private static final String AUTHORITY_KEY = "ca.key";
  private static final Duration RENEW_WITH_LEFT = Duration.ofDays(120);

  /** Whether something else, such as cert-manager, has put a certificate here. */
  boolean isForeign() {
    return !text(CERTIFICATE).isEmpty() && text(AUTHORITY_KEY).isEmpty();
  }

  /** These very credentials, if they are good for these hosts and for long enough. */
  Credentials renewed(List<String> hosts, Instant now) throws IOException {
    // Names are only added, so that replicas with different flags agree during an upgrade.
    Set<String> names = new TreeSet<>();
    for (String host : hosts) {
      names.add(host.contains(":") ? InetAddress.getByName(host).getHostAddress() : host);
    }
    KeyPair authority = null;
    try {
      authority = new KeyPair(certificate(AUTHORITY).getPublicKey(), privateKey(AUTHORITY_KEY));
      X509Certificate server = certificate(CERTIFICATE);
      server.verify(authority.getPublic());
      privateKey(KEY);
      List<String> has =
          requireNonNullElse(server.getSubjectAlternativeNames(), List.<List<?>>of()).stream()
              .map(name -> String.valueOf(name.get(1)))
              .toList();
      if (has.containsAll(names)
          && now.plus(RENEW_WITH_LEFT).isBefore(server.getNotAfter().toInstant())) {
        return this;
      }
      names.addAll(has);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      // Missing or damaged: made anew below, under the same authority where that could be read.
    }
    return issue(authority, names, now);
  }

  Identity identity() {
    return new Identity(text(CERTIFICATE), text(KEY));
  }

  String caBundle() {
    return requireNonNull(data.get(AUTHORITY));
  }

  @Override
  public String toString() {
    return text(CERTIFICATE);
  }

  private static Credentials issue(@Nullable KeyPair kept, Set<String> names, Instant now)
      throws IOException {
    try {
      KeyPair authority = kept == null ? Issuer.newKeys() : kept;
      KeyPair server = Issuer.newKeys();
      Issuer issuer = new Issuer(authority, now);
      return new Credentials(
          Map.of(
              AUTHORITY, stored("CERTIFICATE", issuer.authorityCertificate()),
              AUTHORITY_KEY, stored("PRIVATE KEY", authority.getPrivate().getEncoded()),
              CERTIFICATE,
                  stored("CERTIFICATE", issuer.serverCertificate(server.getPublic(), names)),
              KEY, stored("PRIVATE KEY", server.getPrivate().getEncoded())));
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot make a certificate: " + e.getMessage(), e);
    }
  }

  private X509Certificate certificate(String name) throws GeneralSecurityException {
    return (X509Certificate)
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(text(name).getBytes(US_ASCII)));
  }

  private PrivateKey privateKey(String name) throws GeneralSecurityException {
    byte[] der = Base64.getMimeDecoder().decode(text(name).replaceAll("-----[A-Z ]+-----", ""));
    return KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(der));
  }

  private String text(String name) {
    return new String(Base64.getDecoder().decode(data.getOrDefault(name, "")), US_ASCII);
  }

  private static String stored(String label, byte[] der) throws IOException {
    return Base64.getEncoder().encodeToString(Issuer.pem(label, der).getBytes(US_ASCII));
  }
}

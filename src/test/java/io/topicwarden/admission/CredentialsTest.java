package io.topicwarden.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.SignatureException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
  private static final List<String> HOSTS = List.of("hook.ops.svc", "127.0.0.1", "::1");

  private final Credentials first;

  CredentialsTest() throws IOException {
    first = new Credentials(Map.of()).renewed(HOSTS, NOW);
  }

  @Test
  void aGoodCertificateIsKept() throws IOException {
    assertThat(first.renewed(HOSTS, NOW.plus(Duration.ofDays(240)))).isSameAs(first);
    assertThat(first.renewed(HOSTS.subList(0, 1), NOW)).isSameAs(first);
  }

  @Test
  void eitherBundleTrustsEitherCertificateAcrossARenewal() throws Exception {
    Credentials second = first.renewed(HOSTS, NOW.plus(Duration.ofDays(250)));
    Credentials stranger = new Credentials(Map.of()).renewed(HOSTS, NOW);

    assertThat(second.identity().key()).isNotEqualTo(first.identity().key());
    read(second, "tls.crt").verify(read(first, "ca.crt").getPublicKey());
    read(first, "tls.crt").verify(read(second, "ca.crt").getPublicKey());
    assertThatThrownBy(() -> read(stranger, "tls.crt").verify(read(first, "ca.crt").getPublicKey()))
        .isInstanceOf(SignatureException.class);
  }

  @Test
  void replicasWithDifferentNamesSettleOnOneCertificate() throws IOException {
    Credentials both = first.renewed(List.of("other.ops.svc"), NOW);

    assertThat(both).isNotEqualTo(first);
    assertThat(both.renewed(HOSTS, NOW)).isSameAs(both);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls.crt", "tls.key", "ca.crt", "ca.key"})
  void aDamagedEntryIsMadeAnew(String name) throws IOException {
    Map<String, String> damaged = new HashMap<>(first.data());
    damaged.put(name, "Z2FyYmFnZQ==");

    Credentials repaired = new Credentials(damaged).renewed(HOSTS, NOW);

    assertThat(repaired.data().get(name)).isNotEqualTo("Z2FyYmFnZQ==");
    assertThat(repaired.renewed(HOSTS, NOW)).isSameAs(repaired);
  }

  @Test
  void aCertificateOfAnotherIssuerIsToldApart() {
    assertThat(new Credentials(Map.of("tls.crt", first.data().get("tls.crt"))).isForeign())
        .isTrue();
    assertThat(new Credentials(Map.of("tls.crt", "")).isForeign()).isFalse();
    assertThat(first.isForeign()).isFalse();
  }

  private static X509Certificate read(Credentials credentials, String name) throws Exception {
    byte[] pem = Base64.getDecoder().decode(credentials.data().get(name));
    return (X509Certificate)
        CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(pem));
  }
}

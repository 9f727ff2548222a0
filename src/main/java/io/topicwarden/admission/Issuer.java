package io.topicwarden.admission;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** Makes certificates. It is loaded only when one is due. */
final class Issuer {
  private static final X500Name AUTHORITY = new X500Name("CN=topicwarden webhook authority");
  private static final Duration AUTHORITY_LIFE = Duration.ofDays(3650);
  private static final Duration LIFE = Duration.ofDays(365);

  /** The API server's clock may be behind ours. */
  private static final Duration SKEW = Duration.ofHours(1);

  private final KeyPair authority;
  private final Instant now;

  Issuer(KeyPair authority, Instant now) {
    this.authority = authority;
    this.now = now;
  }

  static KeyPair newKeys() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    return generator.generateKeyPair();
  }

  static String pem(String label, byte[] der) throws IOException {
    StringWriter text = new StringWriter();
    try (PemWriter pem = new PemWriter(text)) {
      pem.writeObject(new PemObject(label, der));
    }
    return text.toString();
  }

  byte[] authorityCertificate() throws IOException, GeneralSecurityException {
    return sign(
        draft(AUTHORITY, authority.getPublic(), AUTHORITY_LIFE)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)));
  }

  byte[] serverCertificate(PublicKey key, Collection<String> hosts)
      throws IOException, GeneralSecurityException {
    GeneralName[] names =
        hosts.stream()
            .map(
                h ->
                    new GeneralName(
                        IPAddress.isValid(h) ? GeneralName.iPAddress : GeneralName.dNSName, h))
            .toArray(GeneralName[]::new);
    return sign(
        draft(new X500Name("CN=topicwarden webhook"), key, LIFE)
            .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
            .addExtension(
                Extension.extendedKeyUsage,
                false,
                new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth)));
  }

  private X509v3CertificateBuilder draft(X500Name subject, PublicKey key, Duration life) {
    return new JcaX509v3CertificateBuilder(
        AUTHORITY,
        new BigInteger(127, new SecureRandom()),
        Date.from(now.minus(SKEW)),
        Date.from(now.plus(life)),
        subject,
        key);
  }

  private byte[] sign(X509v3CertificateBuilder draft) throws IOException, GeneralSecurityException {
    try {
      return draft
          .build(new JcaContentSignerBuilder("SHA256withECDSA").build(authority.getPrivate()))
          .getEncoded();
    } catch (OperatorCreationException e) {
      throw new GeneralSecurityException(e);
    }
  }
}

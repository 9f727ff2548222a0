package io.topicwarden.testbed;

import java.io.StringWriter;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;

/** A fresh key, and a certificate for it that names the loopback address. */
public record Identity(String name, KeyPair keys, X509Certificate certificate) {

  public static Identity authority(String name) {
    KeyPair keys = newKeys("EC");
    return new Identity(name, keys, null).sign(name, keys, true);
  }

  /** The algorithm is RSA, EC or Ed25519. */
  public Identity issue(String subject, String algorithm) {
    return sign(subject, newKeys(algorithm), false);
  }

  public String certificatePem() {
    return pem(certificate);
  }

  public String pkcs8Pem() {
    return pem(new PemObject("PRIVATE KEY", keys.getPrivate().getEncoded()));
  }

  /** PKCS#1 or SEC1, which is what cert-manager writes by default. */
  public String traditionalPem() {
    return pem(keys.getPrivate());
  }

  private Identity sign(String subject, KeyPair its, boolean authority) {
    return Unchecked.get(
        () -> {
          Instant now = Instant.now();
          var builder =
              new JcaX509v3CertificateBuilder(
                  new X500Name("CN=" + name),
                  BigInteger.valueOf(System.nanoTime()).abs(),
                  Date.from(now.minusSeconds(3600)),
                  Date.from(now.plusSeconds(86_400)),
                  new X500Name("CN=" + subject),
                  its.getPublic());
          builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(authority));
          builder.addExtension(
              Extension.subjectAlternativeName,
              false,
              new GeneralNames(new GeneralName(GeneralName.iPAddress, Loopback.HOST)));
          var signed =
              builder.build(
                  new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()));
          return new Identity(
              subject, its, new JcaX509CertificateConverter().getCertificate(signed));
        });
  }

  private static KeyPair newKeys(String algorithm) {
    return Unchecked.get(() -> KeyPairGenerator.getInstance(algorithm).generateKeyPair());
  }

  private static String pem(Object content) {
    var text = new StringWriter();
    Unchecked.run(
        () -> {
          try (var writer = new JcaPEMWriter(text)) {
            writer.writeObject(content);
          }
        });
    return text.toString();
  }
}

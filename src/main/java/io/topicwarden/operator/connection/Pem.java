package io.topicwarden.operator.connection;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;

/** Certificates and keys as tools write them, turned into the one form that Kafka reads. */
final class Pem {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----([^-]*+)-----END \\1-----");
  private static final String CERTIFICATE = "CERTIFICATE";
  private static final String PKCS8 = "PRIVATE KEY";
  private static final Map<String, String> SIGNATURES =
      Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

  private Pem() {}

  static String certificates(SecretData secret, String key) throws Unusable {
    StringBuilder pem = new StringBuilder();
    try {
      for (Certificate certificate : chain(secret, key)) {
        pem.append(block(CERTIFICATE, certificate.getEncoded()));
      }
    } catch (GeneralSecurityException e) {
      throw secret.problem(key, "holds a damaged certificate");
    }
    return pem.toString();
  }

  /** Takes PKCS#1, SEC1 or PKCS#8, and gives PKCS#8. */
  static String privateKey(SecretData secret, String key, String certificateKey) throws Unusable {
    PublicKey owner = chain(secret, certificateKey).get(0).getPublicKey();
    String signature = SIGNATURES.get(owner.getAlgorithm());
    if (signature == null) {
      throw secret.problem(
          certificateKey,
          "is for an %s key, which Kafka's client cannot load; use RSA or ECDSA"
              .formatted(owner.getAlgorithm()));
    }
    String text = secret.text(key);
    if (text.contains("BEGIN ENCRYPTED") || text.contains(",ENCRYPTED")) {
      throw secret.problem(key, "is encrypted; store the key without a passphrase");
    }
    var block =
        BLOCK
            .matcher(text)
            .results()
            .filter(found -> found.group(1).endsWith(PKCS8))
            .findFirst()
            .orElseThrow(() -> secret.problem(key, "holds no PEM private key"));
    try {
      byte[] der = Base64.getMimeDecoder().decode(block.group(2));
      byte[] pkcs8 = block.group(1).equals(PKCS8) ? der : wrap(der, owner);
      PrivateKey parsed =
          KeyFactory.getInstance(owner.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
      if (isPair(parsed, owner, signature)) {
        return block(PKCS8, pkcs8);
      }
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      // A key of another algorithm fails as a damaged one does.
    }
    throw secret.problem(
        key, "is not the private key of the first certificate in " + certificateKey);
  }

  private static List<Certificate> chain(SecretData secret, String key) throws Unusable {
    List<Certificate> chain = new ArrayList<>();
    try {
      for (Matcher block = BLOCK.matcher(secret.text(key)); block.find(); ) {
        if (block.group(1).equals(CERTIFICATE)) {
          var der = new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(2)));
          chain.add(CertificateFactory.getInstance("X.509").generateCertificate(der));
        }
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw secret.problem(key, "holds a damaged certificate");
    }
    if (chain.isEmpty()) {
      throw secret.problem(
          key, "holds no PEM certificate; is it base64-encoded twice, or a key store?");
    }
    return chain;
  }

  private static boolean isPair(PrivateKey key, PublicKey owner, String algorithm)
      throws GeneralSecurityException {
    Signature signature = Signature.getInstance(algorithm);
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(owner);
    return signature.verify(signed);
  }

  /**
   * PKCS#8 is the bare key after its algorithm, which the public key's encoding begins with too.
   */
  private static byte[] wrap(byte[] bare, PublicKey owner) throws IOException {
    var algorithm = SubjectPublicKeyInfo.getInstance(owner.getEncoded()).getAlgorithm();
    return new PrivateKeyInfo(algorithm, bare).getEncoded();
  }

  private static String block(String label, byte[] der) {
    String lines = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(der);
    return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n".formatted(label, lines);
  }
}

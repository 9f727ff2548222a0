package io.topicwarden.admission;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A certificate chain and its private key, as PEM. */
record Identity(String certificate, String key) {
  /** Where the listener's identity comes from. It is asked again and again. */
  interface Source {
    Identity current() throws IOException;

    /** How long until it is worth asking again. */
    Duration patience();
  }

  /** The files of a mounted Secret, whose owner also keeps the caBundle. */
  record Mounted(Path folder) implements Source {
    @Override
    public Identity current() throws IOException {
      try {
        return new Identity(
            Files.readString(folder.resolve("tls.crt")),
            Files.readString(folder.resolve("tls.key")));
      } catch (IOException e) {
        throw new IOException("tls.crt and tls.key cannot be read from " + folder + ": " + e, e);
      }
    }

    @Override
    public Duration patience() {
      return Duration.ofSeconds(2);
    }
  }

  @Override
  public String toString() {
    return certificate;
  }
}

package io.topicwarden.admission;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags for the webhook's certificate. */
public final class WebhookOptions {
  @Option(
      names = "--webhook-host",
      paramLabel = "NAME",
      converter = Host.class,
      description =
          "A DNS name or IP address for the webhook's certificate; repeat it for more (default: the"
              + " host of --webhook).")
  List<String> hosts = new ArrayList<>();

  @Option(
      names = "--webhook-secret",
      paramLabel = "NAME",
      description =
          "The Secret, in the operator's namespace, to keep that certificate in (default:"
              + " topicwarden-webhook-tls).")
  String secret = "topicwarden-webhook-tls";

  @Option(
      names = "--webhook-configuration",
      paramLabel = "NAME",
      description =
          "The ValidatingWebhookConfiguration whose caBundle to keep current (default:"
              + " topicwarden).")
  String configuration = "topicwarden";

  @Option(
      names = "--webhook-cert-dir",
      paramLabel = "DIR",
      description = "Serve tls.crt and tls.key from this folder instead, and follow their changes.")
  @Nullable Path certificates;

  List<String> hosts(URI address) throws IOException {
    String listening = address.getHost().replaceAll("[\\[\\]]", "");
    if (hosts.isEmpty() && Set.of("0.0.0.0", "::").contains(listening)) {
      throw new IOException("give the name that the API server calls it by, with --webhook-host");
    }
    return hosts.isEmpty() ? List.of(listening) : hosts;
  }

  static final class Host implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      String host = text.strip().toLowerCase(Locale.ROOT);
      if (!host.matches("[a-z0-9][a-z0-9.-]{0,252}|[0-9a-f]{0,4}(:[0-9a-f]{0,4}){2,7}")) {
        throw new TypeConversionException("expected a DNS name or IP address, with no port");
      }
      return host;
    }
  }
}

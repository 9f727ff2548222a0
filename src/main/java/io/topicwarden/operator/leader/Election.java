package io.topicwarden.operator.leader;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Leadership through a Lease. The SDK's election would not release the lease at a clean stop, and
 * compares the clocks of two machines; nor does it tell how long a write is still safe.
 */
public final class Election implements Leadership {
  private static final Logger LOG = LoggerFactory.getLogger(Election.class);
  private static final Duration TICK = Duration.ofMillis(500);
  private static final Duration RENEWAL = Duration.ofSeconds(2);

  /** Short, so that one lost request leaves time for others. */
  private static final int REQUEST_TIMEOUT_MILLIS = 3000;

  private final String identity =
      System.getenv().getOrDefault("HOSTNAME", "topicwarden") + "_" + UUID.randomUUID();
  private final ScheduledExecutorService timer =
      Executors.newScheduledThreadPool(3, work -> new Thread(work, "election"));
  private final KubernetesClient client;
  private final String namespace;
  private final String name;
  private Runnable lead = () -> {};
  private volatile @Nullable Term term;
  private volatile boolean closed;

  /** The lease as this process last wrote it, unless a request has failed since. */
  private @Nullable Lease written;

  /** A rival's lease as last seen, and since when it has been so. */
  private @Nullable LeaseSpec rival;

  private long unchangedSince;
  private boolean failing;

  public Election(KubernetesClient client, String namespace, String name) {
    var impatient =
        new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
            .withRequestTimeout(REQUEST_TIMEOUT_MILLIS)
            .withRequestRetryBackoffLimit(0);
    this.client = client.newClient(impatient.build()).adapt(KubernetesClient.class);
    this.namespace = namespace;
    this.name = name;
  }

  /** Throws where the account may not use the lease, as it would stand by for ever. */
  @Override
  public synchronized void start(Runnable lead) {
    this.lead = lead;
    campaign();
    everyTick(this::campaignPatiently);
    everyTick(this::endIfExpired);
  }

  @Override
  public Duration writeWindow() {
    Term current = term;
    return current == null || closed ? Duration.ZERO : current.writeWindow();
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.shutdownNow();
    try {
      Lease lease = term == null ? null : current();
      if (lease != null && identity.equals(lease.getSpec().getHolderIdentity())) {
        lease.getSpec().setHolderIdentity(null);
        client.resource(lease).update();
        LOG.info("Released the lease {}", name);
      }
    } catch (KubernetesClientException e) {
      LOG.warn("The lease {} is not released, and has to run out: {}", name, e.getMessage());
    }
  }

  private void everyTick(Runnable work) {
    long millis = TICK.toMillis();
    var unused = timer.scheduleWithFixedDelay(work, millis, millis, TimeUnit.MILLISECONDS);
  }

  private synchronized void campaignPatiently() {
    Term current = term;
    if (closed
        || (current != null && System.nanoTime() - current.beganNanos() < RENEWAL.toNanos())) {
      return;
    }
    try {
      campaign();
      failing = false;
    } catch (RuntimeException e) {
      if (!failing) {
        LOG.warn("Cannot reach the lease {}: {}", name, e.getMessage());
      }
      failing = true;
    }
  }

  private void campaign() {
    Term next = Term.beginningNow();
    Lease lease = current();
    if (!isFree(lease)) {
      return;
    }
    try {
      written =
          lease == null
              ? client.resource(claimed(blank())).create()
              : client.resource(claimed(lease)).update();
    } catch (KubernetesClientException e) {
      if (e.getCode() == HttpURLConnection.HTTP_CONFLICT) {
        return;
      }
      throw e;
    }
    boolean elected = term == null;
    term = next;
    if (elected) {
      LOG.info("Leading, with the lease {} as {}", name, identity);
      timer.execute(this::leadOrEnd);
    }
  }

  private @Nullable Lease current() {
    Lease known = written;
    written = null;
    return known != null ? known : client.leases().inNamespace(namespace).withName(name).get();
  }

  /** A deleted lease is no release: its holder works on, and makes it again. */
  private boolean isFree(@Nullable Lease lease) {
    if (lease != null) {
      String holder = requireNonNullElse(lease.getSpec().getHolderIdentity(), "");
      if (holder.isEmpty() || holder.equals(identity)) {
        return true;
      } else if (term != null) {
        end("it is held by " + holder);
      } else if (rival == null || !holder.equals(rival.getHolderIdentity())) {
        LOG.info("Standing by: the lease {} is held by {}", name, holder);
      }
      if (!lease.getSpec().equals(rival)) {
        rival = lease.getSpec();
        unchangedSince = System.nanoTime();
      }
    }
    return term != null
        || rival == null
        || System.nanoTime() - unchangedSince > Term.LEASE.toNanos();
  }

  private Lease blank() {
    Lease lease = new Lease();
    lease.setMetadata(new ObjectMetaBuilder().withNamespace(namespace).withName(name).build());
    lease.setSpec(new LeaseSpec());
    return lease;
  }

  private Lease claimed(Lease lease) {
    ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);
    LeaseSpec spec = lease.getSpec();
    if (!identity.equals(spec.getHolderIdentity())) {
      spec.setHolderIdentity(identity);
      spec.setAcquireTime(now);
      spec.setLeaseTransitions(requireNonNullElse(spec.getLeaseTransitions(), -1) + 1);
    }
    spec.setLeaseDurationSeconds((int) Term.LEASE.toSeconds());
    spec.setRenewTime(now);
    return lease;
  }

  private void leadOrEnd() {
    try {
      lead.run();
    } catch (RuntimeException e) {
      end("cannot begin work: " + e);
    }
  }

  private void endIfExpired() {
    if (term != null && !leads() && !closed) {
      end("it was not renewed for " + Term.LENGTH.toSeconds() + " s");
    }
  }

  /** With no orderly stop, which would let work finish. A restart makes this a standby. */
  private void end(String why) {
    LOG.error("Lost the lease {}: {}. Exiting, so that only one process writes", name, why);
    Runtime.getRuntime().halt(1);
  }
}

package io.topicwarden.operator.connection;

import io.topicwarden.api.KafkaConnection;
import io.topicwarden.kafka.KafkaCluster;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.Oversight;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clients of one connection: those in use, and former ones that are finishing their calls. */
final class Clients implements AutoCloseable {
  /** Time for the calls around a scan, on top of the scan's own budget. */
  private static final Duration GRACE = Duration.ofMinutes(2);

  /** So that a Secret that keeps changing cannot pile up threads and sockets. */
  private static final int MOST_RETIRED = 3;

  private record Retired(KafkaCluster kafka, long until) {}

  private final Oversight oversight;
  private final Deque<Retired> retired = new ArrayDeque<>();
  private Map<String, String> properties = Map.of();
  private volatile @Nullable KafkaCluster current;
  private String clusterId = "";

  Clients(Oversight oversight) {
    this.oversight = oversight;
  }

  /** Asks the cluster, through the same clients for as long as the properties stay the same. */
  Link probe(KafkaConnection resource, Map<String, String> wanted) throws KafkaFailure {
    closeRetired(MOST_RETIRED);
    KafkaCluster before = current;
    if (before != null && wanted.equals(properties)) {
      try {
        return new Link(resource, before, before.probe());
      } catch (KafkaFailure e) {
        // Through an outage they stay: they know more brokers than the bootstrap list may.
        if (e.fault() != KafkaFailure.Fault.UNREACHABLE) {
          close();
        }
        throw e;
      }
    }
    KafkaCluster opened = null;
    try {
      opened = KafkaCluster.open(wanted, oversight);
      Link link = new Link(resource, opened, opened.probe());
      adopt(link, wanted);
      return link;
    } catch (KafkaFailure e) {
      if (opened != null) {
        opened.close();
      }
      close();
      throw e;
    }
  }

  /** Calls in flight fail. The next probe opens new clients. */
  @Override
  public synchronized void close() {
    closeRetired(0);
    KafkaCluster open = current;
    current = null;
    if (open != null) {
      open.close();
    }
  }

  private synchronized void adopt(Link link, Map<String, String> madeFrom) {
    KafkaCluster before = current;
    if (before != null && clusterId.equals(link.cluster().id())) {
      Duration grace = GRACE.plusSeconds(link.resource().getSpec().scanBudget().seconds());
      retired.add(new Retired(before, System.nanoTime() + grace.toNanos()));
    } else {
      close();
    }
    current = link.kafka();
    properties = madeFrom;
    clusterId = link.cluster().id();
  }

  private synchronized void closeRetired(int keep) {
    while (retired.size() > keep
        || (!retired.isEmpty() && System.nanoTime() - retired.element().until > 0)) {
      retired.remove().kafka.close();
    }
  }
}

package io.topicwarden.operator.kube;

import io.topicwarden.api.Api;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.topic.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts Events one at a time, warnings first. In a burst the others wait until statuses are
 * written, as people and pipelines wait for those.
 */
public final class Events implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Events.class);
  private static final int MOST_WAITING = 20_000;
  private static final int LONGEST_MESSAGE = 1024;
  private static final Duration LONGEST_DELAY = Duration.ofMinutes(2);
  private static final Duration LONGEST_FLUSH = Duration.ofSeconds(10);

  private record Pending(
      boolean warning,
      long number,
      Instant at,
      String namespace,
      String name,
      String uid,
      String reason,
      String message) {}

  /** Sorts after every Event. */
  private static final Pending END =
      new Pending(false, Long.MAX_VALUE, Instant.EPOCH, "", "", "", "", "");

  private final BlockingQueue<Pending> waiting =
      new PriorityBlockingQueue<>(
          64, Comparator.comparing((Pending e) -> !e.warning).thenComparingLong(Pending::number));
  private final AtomicLong numbers = new AtomicLong(System.currentTimeMillis() * 1_000_000);
  private final Thread poster = new Thread(this::postAll, "events");
  private final KubeApiCalls api;
  private final BooleanSupplier busy;

  public Events(KubeApiCalls api, BooleanSupplier busy) {
    this.api = api;
    this.busy = busy;
  }

  public void start() {
    poster.setDaemon(true);
    poster.start();
  }

  public void normal(KafkaTopic topic, String reason, String message) {
    add(false, topic, reason, message);
  }

  public void warning(KafkaTopic topic, String reason, String message) {
    add(true, topic, reason, message);
  }

  /** Posts what is waiting first, for a while. */
  @Override
  public void close() {
    waiting.add(END);
    try {
      poster.join(LONGEST_FLUSH.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    poster.interrupt();
  }

  private void add(boolean warning, KafkaTopic topic, String reason, String message) {
    if (waiting.size() < (warning ? 2 * MOST_WAITING : MOST_WAITING)) {
      waiting.add(
          new Pending(
              warning,
              numbers.incrementAndGet(),
              Instant.now(),
              topic.namespace(),
              topic.name(),
              topic.getMetadata().getUid(),
              reason,
              Text.oneLine(message, LONGEST_MESSAGE)));
    }
  }

  private void postAll() {
    try {
      for (Pending event = waiting.take(); !event.equals(END); event = waiting.take()) {
        if (!event.warning
            && busy.getAsBoolean()
            && event.at.plus(LONGEST_DELAY).isAfter(Instant.now())) {
          waiting.add(event);
          Thread.sleep(100);
        } else {
          post(event);
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void post(Pending event) {
    String time = event.at.truncatedTo(ChronoUnit.SECONDS).toString();
    String stem =
        event.name.substring(0, Math.min(230, event.name.length())).replaceAll("[.-]+$", "");
    try {
      api.createEvent(
          event.namespace,
          Map.ofEntries(
              Map.entry("apiVersion", "v1"),
              Map.entry("kind", "Event"),
              Map.entry("metadata", Map.of("name", stem + "." + Long.toHexString(event.number))),
              Map.entry(
                  "involvedObject",
                  Map.of(
                      "apiVersion", Api.API_VERSION,
                      "kind", "KafkaTopic",
                      "namespace", event.namespace,
                      "name", event.name,
                      "uid", event.uid)),
              Map.entry("type", event.warning ? "Warning" : "Normal"),
              Map.entry("reason", event.reason),
              Map.entry("message", event.message),
              Map.entry("source", Map.of("component", "topicwarden")),
              Map.entry("firstTimestamp", time),
              Map.entry("lastTimestamp", time),
              Map.entry("count", 1)));
    } catch (RuntimeException e) {
      LOG.warn("No Event for {}/{}: {}", event.namespace, event.name, e.getMessage());
    }
  }
}

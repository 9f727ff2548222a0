package io.topicwarden.operator.telemetry;

import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The metrics. No label holds a topic or a namespace, so their number is bounded. */
public final class Meters {
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private static final String PREFIX = "topicwarden_";
  private static final double[] SECONDS = {.005, .025, .1, .25, .5, 1, 2.5, 5, 10, 30, 120};

  /** Takes one value of a metric that is worked out at each scrape. */
  public interface Samples {
    void add(double value, String... labelValues);
  }

  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Map<String, Long> driftRepairs = new ConcurrentHashMap<>();
  private final Histogram reconciles =
      histogram(
          "reconcile_duration_seconds",
          "How long one reconcile of a KafkaTopic ran, without its wait for a turn.",
          SECONDS);
  private final Histogram adminCalls =
      histogram(
          "admin_duration_seconds",
          "How long Kafka took over one admin request.",
          SECONDS,
          "operation");
  private final Histogram batches =
      histogram(
          "admin_batch_size",
          "How many items one admin request carried.",
          new double[] {1, 2, 5, 10, 25, 50, 100, 250},
          "operation");

  public void reconciled(long nanos) {
    reconciles.observe(nanos / 1e9);
  }

  public void adminCalled(String operation, int items, long nanos) {
    adminCalls.labelValues(operation).observe(nanos / 1e9);
    batches.labelValues(operation).observe(items);
  }

  public void driftRepaired(String connection) {
    driftRepairs.merge(connection, 1L, Long::sum);
  }

  public long driftRepairs(String connection) {
    return driftRepairs.getOrDefault(connection, 0L);
  }

  public void gauge(String name, String help, Consumer<Samples> values, String... labels) {
    GaugeWithCallback.builder()
        .name(PREFIX + name)
        .help(help)
        .labelNames(labels)
        .callback(out -> values.accept(out::call))
        .register(registry);
  }

  public void counter(String name, String help, Consumer<Samples> values, String... labels) {
    CounterWithCallback.builder()
        .name(PREFIX + name)
        .help(help)
        .labelNames(labels)
        .callback(out -> values.accept(out::call))
        .register(registry);
  }

  public byte[] scrape() {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, registry.scrape());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toByteArray();
  }

  private Histogram histogram(String name, String help, double[] buckets, String... labels) {
    return Histogram.builder()
        .name(PREFIX + name)
        .help(help)
        .labelNames(labels)
        .classicOnly()
        .classicUpperBounds(buckets)
        .withoutExemplars()
        .register(registry);
  }
}

package io.topicwarden.bench;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.topicwarden.api.Api;
import io.topicwarden.api.TopicPolicy;
import io.topicwarden.bench.FleetBenchmark.Subject;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Child;
import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.KubeApi;
import io.topicwarden.testbed.Loopback;
import io.topicwarden.testbed.Proxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One subject's run through the phases of {@link FleetBenchmark}. */
final class FleetRun implements AutoCloseable {
  private static final int DRIFTED_TOPICS = 15;
  private static final double QUIET_CORES = 0.5;

  private final FleetBenchmark options;
  private final Subject subject;
  private final int size;
  private final Brokers brokers;
  private final KubeApi kube;
  private final Proxy kubeProxy;
  private final Install install;
  private final FleetLoad load;
  private final FleetKafka kafka;
  private final boolean observing;
  private Child operator;
  private long retention = Duration.ofDays(30).toMillis();

  FleetRun(FleetBenchmark options, Subject subject) {
    this.options = options;
    this.subject = subject;
    size = options.topics;
    observing = options.spec.contains("Observe");
    Map<String, String> kafkasOwnPace =
        Map.of(
            "log.retention.check.interval.ms", "300000",
            "log.cleaner.backoff.ms", "15000",
            "broker.heartbeat.interval.ms", "2000",
            "broker.session.timeout.ms", "30000");
    brokers = Brokers.of(options.brokers).config(kafkasOwnPace).proxied().start();
    kafka = new FleetKafka(brokers);
    kube = KubeApi.start();
    kubeProxy = Proxy.to(kube.port());
    Stream.concat(Stream.of(kubeProxy), brokers.proxies().stream())
        .forEach(proxy -> proxy.delay(Duration.ofMillis(options.delay)));
    IntStream.range(1, options.namespaces)
        .forEach(n -> kube.createNamespace(FleetLoad.namespace(n)));
    install = new Install(kube, kube.kubeconfig());
    if (subject == Subject.peer) {
      kube.kubectl("", "apply", "-f", options.peerCrd.toString()).orThrow();
      kube.kubectl("", "wait", "--for=condition=Established", "crd", "--all").orThrow();
    } else {
      kube.installCrds();
      install.connect("default", bootstrap(), "namespaceSelector: {}");
      IntStream.range(0, options.policies)
          .forEach(n -> policy("policy-" + n, "max: " + (400 + n) + "d"));
    }
    load =
        new FleetLoad(
            kube.client(),
            subject == Subject.peer ? options.peerApi : Api.API_VERSION,
            options.namespaces);
  }

  void measure() {
    if (subject == Subject.floor) {
      measureFloor();
      return;
    }
    time(
        "start",
        () -> {
          start();
          load.create(size, spec());
          FleetLoad.await(() -> load.isReady(size), Duration.ofMillis(5));
        });
    converge("create", topic -> load.create(topic, spec()));
    for (FleetBenchmark.Phase phase : options.phases) {
      switch (phase) {
        case update -> editAll("update", retention + 1000);
        case urgent -> urgentEdits();
        case single -> singleChanges();
        case idle -> time("idle", () -> pause(Duration.ofSeconds(options.idle)));
        case drift -> drift();
        case cuts -> {
          kafka.writeTenRecordsTo(FleetKafka.all(size));
          editAll("cuts", retention / 2);
        }
        case policy -> policyEdit();
        case rest -> restartAtRest();
        case backlog -> backlog();
        case delete -> delete();
      }
    }
    reportMemory();
  }

  /** The user's write, one status write, and Kafka's own work in large batches. */
  private void measureFloor() {
    floor(
        "create",
        topic -> load.create(topic, spec()),
        () -> kafka.create(size, options.partitions, options.brokers, retention));
    retention += 1000;
    floor(
        "update",
        topic -> load.edit(topic, spec()),
        () -> kafka.setRetention(FleetKafka.all(size), retention));
    if (options.phases.contains(FleetBenchmark.Phase.single)) {
      singleChanges();
    }
    if (options.phases.contains(FleetBenchmark.Phase.delete)) {
      load.forAll(size, topic -> load.setFinalizer(topic, true));
      IntConsumer release = topic -> load.setFinalizer(topic, false);
      IntConsumer remove = load::delete;
      time(
          "delete",
          () -> alongside(() -> kafka.delete(size), remove.andThen(release), load::isGone));
    }
  }

  private void floor(String phase, IntConsumer write, Runnable inKafka) {
    time(phase, () -> alongside(inKafka, write.andThen(load::markReady), load::isReady));
    settle();
  }

  private void alongside(Runnable inKafka, IntConsumer writes, IntPredicate done) {
    CompletableFuture<Void> kafkasPart =
        CompletableFuture.runAsync(inKafka, work -> new Thread(work).start());
    load.forAll(size, writes);
    kafkasPart.join();
    FleetLoad.awaitAll(size, done);
  }

  private void converge(String phase, IntConsumer write) {
    time(
        phase,
        () -> {
          load.forAll(size, write);
          FleetLoad.awaitAll(size, load::isReady);
        });
    settle();
  }

  private void editAll(String phase, long newRetention) {
    retention = newRetention;
    converge(phase, topic -> load.edit(topic, spec()));
  }

  /** Edits one further topic, again and again, for as long as an edit of all the others takes. */
  private void urgentEdits() {
    retention += 1000;
    CompletableFuture<Void> burst =
        CompletableFuture.runAsync(
            () -> converge("update with urgent edits", topic -> load.edit(topic, spec())),
            work -> new Thread(work).start());
    List<Long> millis = new ArrayList<>();
    while (!load.isReady(size - 1)
        || millis.isEmpty()
        || !kafka.hasRetention(List.of(FleetLoad.name(size - 1)), retention)) {
      pause(Duration.ofMillis(500));
      millis.add(oneChange(size, retention + 1000L * (1 + millis.size())));
    }
    burst.join();
    report("urgent edit", spread(millis));
  }

  private void singleChanges() {
    List<Long> millis = new ArrayList<>();
    for (int topic = 0; topic < Math.min(100, size); topic++) {
      millis.add(oneChange(topic, retention + 1000));
      pause(Duration.ofMillis(100));
    }
    retention += 1000;
    report("one change", spread(millis));
  }

  private long oneChange(int topic, long value) {
    long began = System.nanoTime();
    load.edit(topic, "{\"config\": {\"retention.ms\": " + value + "}}");
    if (subject == Subject.floor) {
      kafka.setRetention(List.of(FleetLoad.name(topic)), value);
      load.markReady(topic);
    }
    FleetLoad.await(() -> load.isReady(topic), Duration.ofNanos(500_000));
    return (System.nanoTime() - began) / 1_000_000;
  }

  /** Spread over the window, so that the changes fall at every point of a scan's cycle. */
  private void drift() {
    List<CompletableFuture<Long>> repairs = new ArrayList<>();
    for (String name : FleetKafka.all(DRIFTED_TOPICS)) {
      List<String> topic = List.of(name);
      long began = System.nanoTime();
      kafka.setRetention(topic, 1000);
      repairs.add(
          CompletableFuture.supplyAsync(
              () -> {
                do {
                  pause(Duration.ofMillis(250));
                } while (kafka.hasRetention(topic, 1000));
                return (System.nanoTime() - began) / 1_000_000;
              },
              work -> new Thread(work).start()));
      pause(Duration.ofSeconds(options.idle).dividedBy(DRIFTED_TOPICS));
    }
    report("drift repaired", spread(repairs.stream().map(CompletableFuture::join).toList()));
  }

  /** A new limit catches every topic, so that each status gets a warning. */
  private void policyEdit() {
    long before = operatorWrites();
    time(
        "policy edit",
        () -> {
          policy("catches-all", "max: 1d, enforcement: Warn");
          FleetLoad.await(() -> operatorWrites() - before > size, Duration.ofMillis(500));
        });
  }

  private void restartAtRest() {
    reportMemory();
    operator.stop();
    time(
        "restart at rest, 30 s",
        () -> {
          start();
          pause(Duration.ofSeconds(30));
        });
  }

  private void backlog() {
    reportMemory();
    operator.close();
    retention += 1000;
    load.forAll(size, topic -> load.edit(topic, spec()));
    time(
        "restart with a backlog",
        () -> {
          start();
          FleetLoad.awaitAll(size, load::isReady);
        });
    settle();
  }

  private void delete() {
    time(
        "delete",
        () -> {
          load.forAll(size, load::delete);
          FleetLoad.awaitAll(size, load::isGone);
        });
    FleetLoad.await(() -> kafka.hasNoneOf(FleetKafka.all(size)), Duration.ofSeconds(1));
  }

  /**
   * Fails if Ready was untrue, and waits for whatever was put off, such as our Events and the
   * brokers' new log folders, so that the next phase does not pay for it.
   */
  private void settle() {
    FleetLoad.await(
        () -> observing || kafka.hasRetention(FleetKafka.all(size), retention),
        Duration.ofSeconds(1));
    long began = System.nanoTime();
    long before = operatorWrites();
    for (long last = -1; last != operatorWrites(); ) {
      last = operatorWrites();
      pause(Duration.ofSeconds(2));
    }
    if (operatorWrites() > before) {
      report(
          "  afterwards",
          "%d writes within %.0f s"
              .formatted(operatorWrites() - before, (System.nanoTime() - began) / 1e9 - 2));
    }
    for (int seconds = 0; seconds < 60; seconds++) {
      Map<Long, Duration> cpu = cpuByProcess();
      pause(Duration.ofSeconds(1));
      if (total(cpuSince(cpu)) < QUIET_CORES) {
        return;
      }
    }
  }

  private void start() {
    Command command =
        subject == Subject.peer
            ? Command.of(Path.of("/bin/sh"), "-c", "exec " + options.peer)
                .env(Map.of("BOOTSTRAP", bootstrap()))
            : Command.topicwarden("operator", "--http", "127.0.0.1:" + Loopback.freePort());
    Path kubeconfig = options.delay > 0 ? kube.kubeconfig(kubeProxy) : kube.kubeconfig();
    operator =
        command.kubeconfig(kubeconfig).start(Path.of("target", "benchmark-" + subject + ".log"));
  }

  private String bootstrap() {
    return options.delay > 0 ? brokers.bootstrap(Brokers.PROXIED) : brokers.bootstrap();
  }

  private String spec() {
    String config =
        FleetKafka.config(retention).entrySet().stream()
            .map(entry -> "\"%s\": \"%s\"".formatted(entry.getKey(), entry.getValue()))
            .collect(joining(", "));
    String own =
        subject == Subject.peer
            ? "\"" + options.peerFactor + "\""
            : options.spec + ", \"replicationFactor\"";
    return "{\"partitions\": %d, %s: %d, \"config\": {%s}}"
        .formatted(options.partitions, own, options.brokers, config);
  }

  private void policy(String name, String limit) {
    install.apply(
        TopicPolicy.class, null, name, "limits: [{setting: retention.time, " + limit + "}]");
  }

  private void time(String phase, Runnable work) {
    long writes = operatorWrites();
    Map<Long, Duration> cpu = cpuByProcess();
    long began = System.nanoTime();
    work.run();
    double seconds = (System.nanoTime() - began) / 1e9;
    Map<Long, Double> used = cpuSince(cpu);
    report(
        phase,
        "%.1f s; CPU %.1f s, of all servers %.1f s; %d writes"
            .formatted(
                seconds,
                operator == null ? 0 : used.getOrDefault(operator.handle().pid(), 0.0),
                total(used),
                operatorWrites() - writes));
  }

  private static Map<Long, Double> cpuSince(Map<Long, Duration> before) {
    Map<Long, Double> seconds = new HashMap<>();
    cpuByProcess()
        .forEach(
            (pid, now) ->
                seconds.put(
                    pid, now.minus(before.getOrDefault(pid, Duration.ZERO)).toMillis() / 1e3));
    return seconds;
  }

  private static double total(Map<Long, Double> seconds) {
    return seconds.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  private static Map<Long, Duration> cpuByProcess() {
    return ProcessHandle.current()
        .descendants()
        .collect(
            toMap(
                ProcessHandle::pid,
                child -> child.info().totalCpuDuration().orElse(Duration.ZERO)));
  }

  private long operatorWrites() {
    long all =
        kube.requests().entrySet().stream()
            .filter(
                entry ->
                    entry.getKey().matches("(POST|PUT|PATCH|APPLY|DELETE) (kafkatopics|events).*"))
            .mapToLong(Map.Entry::getValue)
            .sum();
    return all - load.writes();
  }

  private void reportMemory() {
    try (Stream<String> lines =
        Files.lines(Path.of("/proc/" + operator.handle().pid() + "/status"))) {
      String peak = lines.filter(line -> line.startsWith("VmHWM")).findFirst().orElseThrow();
      report("peak resident", Long.parseLong(peak.replaceAll("\\D", "")) / 1024 + " MiB");
    } catch (IOException e) {
      report("peak resident", "unknown without /proc");
    }
  }

  private static String spread(List<Long> millis) {
    List<Long> sorted = millis.stream().sorted().toList();
    return "median %d ms, slowest %d ms of %d"
        .formatted(sorted.get(sorted.size() / 2), sorted.get(sorted.size() - 1), sorted.size());
  }

  private void report(String what, String figure) {
    System.out.printf("%-12s %-26s %s%n", subject, what, figure);
  }

  private static void pause(Duration time) {
    LockSupport.parkNanos(time.toNanos());
  }

  @Override
  public void close() {
    load.close();
    if (operator != null) {
      operator.close();
    }
    kubeProxy.close();
    kube.close();
    brokers.close();
  }
}

package io.topicwarden.bench;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times operators from outside, each on fresh brokers and a fresh API server. */
@Command(
    name = "bin/run-class bench.FleetBenchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Times Topicwarden, the floor and, if given, another operator.")
public final class FleetBenchmark implements Runnable {

  enum Subject {
    floor,
    topicwarden,
    peer
  }

  /** After the create, which is always timed. */
  enum Phase {
    update,
    urgent,
    single,
    idle,
    drift,
    cuts,
    policy,
    rest,
    backlog,
    delete
  }

  @Option(names = "--subjects", split = ",", description = "${COMPLETION-CANDIDATES}")
  List<Subject> subjects = List.of(Subject.floor, Subject.topicwarden);

  @Option(names = "--phases", split = ",", description = "${COMPLETION-CANDIDATES}")
  List<Phase> phases =
      List.of(Phase.update, Phase.single, Phase.idle, Phase.drift, Phase.backlog, Phase.delete);

  @Option(names = "--topics")
  int topics = 2000;

  @Option(names = "--brokers", description = "Also the replication factor.")
  int brokers = 1;

  @Option(names = "--partitions")
  int partitions = 1;

  @Option(names = "--namespaces")
  int namespaces = 1;

  @Option(names = "--policies", description = "Policies that each select every topic.")
  int policies;

  @Option(
      names = "--delay",
      description = "Milliseconds added to each of the operator's round trips.")
  int delay;

  @Option(names = "--idle", description = "Seconds each for the idle and the drift phase.")
  int idle = 120;

  @Option(names = "--spec", description = "Further fields of our resources, as JSON.")
  String spec = "\"deletionPolicy\": \"Delete\"";

  @Option(names = "--peer", description = "A shell command; it gets KUBECONFIG and BOOTSTRAP.")
  String peer;

  @Option(names = "--peer-crd", description = "The file with the peer's topic CRD.")
  Path peerCrd;

  @Option(names = "--peer-api", description = "The group and version of its kafkatopics.")
  String peerApi = "kafka.strimzi.io/v1";

  @Option(names = "--peer-factor", description = "Its spec's field for the replication factor.")
  String peerFactor = "replicas";

  public static void main(String[] args) {
    // Brokers get processes of their own, so that no subject runs on code that another warmed up.
    System.setProperty("kafka.classpath", System.getProperty("java.class.path"));
    System.setProperty(
        "kafka.flags", "-Xmx3g -Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider");
    System.exit(new CommandLine(new FleetBenchmark()).execute(args));
  }

  @Override
  public void run() {
    for (Subject subject : subjects) {
      try (FleetRun run = new FleetRun(this, subject)) {
        run.measure();
      }
    }
  }
}

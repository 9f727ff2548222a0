package io.topicwarden.deploy;

import io.topicwarden.testbed.Command;
import io.topicwarden.testbed.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Helm chart, and the version that it must share with the build. */
final class Chart {
  static final String FOLDER = "deploy/chart";

  private Chart() {}

  static Command helm(String... args) {
    return Command.of(Needs.program("helm"), args).kubeconfig(Path.of("/dev/null"));
  }

  static Command.Result render(String values) {
    return helm("template", "topicwarden", FOLDER, "-n", "topicwarden", "-f", "-").run(values);
  }

  static String projectVersion() throws IOException {
    Matcher version =
        Pattern.compile("<version>(.*)</version>").matcher(Files.readString(Path.of("pom.xml")));
    return version.results().findFirst().orElseThrow().group(1);
  }
}

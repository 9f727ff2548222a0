package io.topicwarden.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.testbed.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The container image without an engine: the files that its build copies, under a folder. */
final class Image {
  private static final Map<String, String> JVM =
      Map.of("JAVA_HOME", System.getProperty("java.home"));

  private Image() {}

  /** Lays the files out, and gives the entry point. */
  static Command build(Path root) throws IOException {
    List<String> context = Files.readAllLines(Path.of("deploy", "Dockerfile.dockerignore"));
    String entryPoint = null;
    for (String line : Files.readAllLines(Path.of("deploy", "Dockerfile"))) {
      String[] words = line.split(" ", -1);
      if (words[0].equals("COPY")) {
        assertThat(context).contains("!" + words[1]);
        Path target = Path.of(root + words[2]);
        Files.createDirectories(target.getParent());
        Command.of(Path.of("cp"), "-R", words[1], target.toString()).run("").orThrow();
      } else if (words[0].equals("RUN")) {
        Command.of(Path.of(root + words[1]), words[2]).env(JVM).run("").orThrow();
      } else if (words[0].equals("ENTRYPOINT")) {
        entryPoint = words[1].replaceAll("[\\[\\]\"]", "");
      }
    }
    return Command.of(Path.of(root + entryPoint)).env(JVM);
  }
}

package io.topicwarden.testbed;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A program with its arguments and environment. Relative paths start at the project's root. */
public final class Command {
  public record Result(int exitCode, String stdout, String stderr) {
    /** The standard output of a command that must have succeeded. */
    public String orThrow() {
      if (exitCode != 0) {
        throw new IllegalStateException("Exit code " + exitCode + ": " + stderr + stdout);
      }
      return stdout;
    }
  }

  private final ProcessBuilder builder;

  private Command(String program) {
    builder = new ProcessBuilder(program);
  }

  public static Command of(Path program, String... args) {
    return new Command(program.toString()).args(args);
  }

  /** {@code bin/topicwarden}, on this JVM and blind to the user's own kubeconfig. */
  public static Command topicwarden(String... args) {
    return of(Path.of("bin", "topicwarden").toAbsolutePath(), args)
        .env(Map.of("JAVA_HOME", System.getProperty("java.home"), "KUBECONFIG", "/dev/null"));
  }

  public Command args(String... args) {
    builder.command().addAll(List.of(args));
    return this;
  }

  public Command env(Map<String, String> variables) {
    builder.environment().putAll(variables);
    return this;
  }

  public Command kubeconfig(Path file) {
    return env(Map.of("KUBECONFIG", file.toString()));
  }

  /** Runs it to its end. */
  public Result run(String stdin) {
    // Files, unlike pipes, never fill up and block the child.
    Path folder = Cleanup.tempFolder("command");
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    try {
      return Unchecked.get(
          () -> {
            builder.redirectInput(Files.writeString(folder.resolve("in"), stdin).toFile());
            builder.redirectOutput(out.toFile()).redirectError(err.toFile());
            Process process = builder.start();
            try (var child = new Child(process, err)) {
              if (!process.waitFor(Wait.PATIENCE.multipliedBy(5).toSeconds(), SECONDS)) {
                throw new IllegalStateException(builder.command() + " hangs: " + child.log());
              }
              return new Result(process.exitValue(), Files.readString(out), child.log());
            }
          });
    } finally {
      Cleanup.delete(folder);
    }
  }

  /** Starts it in the background, appending all that it prints to a file. */
  public Child start(Path log) {
    builder
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    return new Child(Unchecked.get(builder::start), log);
  }
}

package io.topicwarden.cli.manifest;

import io.topicwarden.api.Api;
import io.topicwarden.cli.yaml.YamlReader;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads every document under the PATHs of a command line. */
public final class Sources {
  private static final String STDIN = "<stdin>";
  private static final Pattern MANIFEST_FILE = Pattern.compile("(?is).*\\.(ya?ml|json)");

  private final Consumer<Manifest> manifests;
  private final Consumer<Diagnostic> faults;
  private final Set<Path> seen = new HashSet<>();

  private Sources(Consumer<Manifest> manifests, Consumer<Diagnostic> faults) {
    this.manifests = manifests;
    this.faults = faults;
  }

  /** A path is a file, a folder or "-". A file that two paths lead to is read once. */
  public static void read(
      List<String> paths,
      InputStream stdin,
      Consumer<Manifest> manifests,
      Consumer<Diagnostic> faults) {
    Sources sources = new Sources(manifests, faults);
    for (String path : new LinkedHashSet<>(paths)) {
      try {
        if (path.equals("-")) {
          sources.stream(STDIN, stdin);
        } else if (path.isEmpty()) {
          sources.fail("''", new NoSuchFileException(path));
        } else {
          sources.visit(Path.of(path));
        }
      } catch (IOException | InvalidPathException e) {
        sources.fail(path, e);
      }
    }
  }

  /** That the paths have none of our topics, and {@code more} about that. */
  public static Diagnostic noTopic(Diagnostic.Level level, List<String> paths, String more) {
    String where =
        Text.some(paths.stream().map(path -> path.equals("-") ? STDIN : path).toList(), 3);
    Problem problem = new Problem("", "found no KafkaTopic of " + Api.API_VERSION + more);
    return new Diagnostic(level, where, 0, "", problem);
  }

  /** The cause of a failure to read or write a file, without the file's name. */
  public static String cause(Exception e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    return e instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(e.getMessage());
  }

  private void visit(Path path) {
    try {
      boolean folder = Files.isDirectory(path);
      // A pipe, as from the shell's <(...), has no real path.
      if ((folder || Files.isRegularFile(path)) && !seen.add(path.toRealPath())) {
        return;
      } else if (folder) {
        try (Stream<Path> entries = Files.list(path)) {
          entries.filter(Sources::isWanted).sorted().toList().forEach(this::visit);
        }
        return;
      }
      try (InputStream bytes = Files.newInputStream(path)) {
        stream(path.toString().replaceFirst("^\\./", ""), bytes);
      }
    } catch (IOException e) {
      fail(path.toString(), e);
    }
  }

  private static boolean isWanted(Path entry) {
    String name = entry.getFileName().toString();
    return !name.startsWith(".")
        && (MANIFEST_FILE.matcher(name).matches() || Files.isDirectory(entry));
  }

  private void stream(String file, InputStream bytes) throws IOException {
    YamlReader.read(
        bytes,
        document -> manifests.accept(new Manifest(file, document)),
        remark -> faults.accept(Diagnostic.of(file, "", remark)));
  }

  private void fail(String file, Exception e) {
    Problem problem = new Problem("", "cannot be read: " + cause(e));
    faults.accept(new Diagnostic(Diagnostic.Level.ERROR, file, 0, "", problem));
  }
}

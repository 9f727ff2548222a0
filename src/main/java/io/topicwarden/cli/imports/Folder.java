package io.topicwarden.cli.imports;

import io.topicwarden.cli.UserError;
import io.topicwarden.cli.manifest.Sources;
import io.topicwarden.core.topic.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes each manifest to a file of its own. */
public final class Folder {
  private static final Pattern SAFE_NAME = Pattern.compile("[a-z0-9][a-z0-9.-]{0,249}");

  private Folder() {}

  /** Checks every file before it writes one. Several namespaces get a folder each. */
  public static void write(Path folder, List<Draft> drafts, boolean overwrite) {
    boolean nested = drafts.stream().map(Draft::namespace).distinct().count() > 1;
    Map<Path, Draft> files = new LinkedHashMap<>();
    for (Draft draft : drafts) {
      String namespace = draft.namespace();
      Path parent = nested && namespace != null ? folder.resolve(safe(namespace)) : folder;
      Path file = parent.resolve(safe(draft.name()) + ".yaml");
      if (files.put(file, draft) != null) {
        throw new UserError("two resources would both be " + file + "; import them apart");
      } else if (!overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new UserError(
            file + " exists, so nothing was written; use another folder, or --overwrite");
      }
    }
    files.forEach(
        (file, draft) -> {
          try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.writeString(file, draft.yaml());
          } catch (IOException e) {
            throw new UserError(file + " cannot be written: " + Sources.cause(e));
          }
        });
  }

  private static String safe(String name) {
    if (!SAFE_NAME.matcher(name).matches()) {
      throw new UserError(Text.quote(name) + " cannot name a resource and its file; rename it");
    }
    return name;
  }
}

package io.topicwarden.cli.print;

import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.print.Terminal.Style;
import java.util.List;

/** Errors and warnings about files, in each format. */
public final class Diagnostics {
  private Diagnostics() {}

  /** As compilers print them, so that editors and terminals link to the place. */
  public static String text(Diagnostic diagnostic) {
    return diagnostic.place() + ": " + diagnostic.level() + ": " + diagnostic.text();
  }

  static List<Line> lines(List<Diagnostic> diagnostics, Diagnostic.Level level) {
    return diagnostics.stream()
        .filter(each -> each.level() == level)
        .map(Diagnostics::line)
        .toList();
  }

  static Line line(Diagnostic diagnostic) {
    Style style =
        switch (diagnostic.level()) {
          case ERROR -> Style.RED;
          case WARNING -> Style.YELLOW;
          case NOTE -> Style.PLAIN;
        };
    return new Line(style, text(diagnostic));
  }

  static List<?> json(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .map(
            each ->
                Json.object(
                    "level", each.level(),
                    "file", each.file(),
                    "line", each.line(),
                    "resource", each.resource(),
                    "field", each.problem().field(),
                    "message", each.problem().message()))
        .toList();
  }

  /** Workflow commands, which GitHub shows beside the lines of a pull request. */
  static void annotate(Terminal terminal, List<Diagnostic> diagnostics) {
    for (Diagnostic each : diagnostics) {
      terminal.line(
          Style.PLAIN,
          "::%s file=%s,line=%d::%s"
              .formatted(
                  each.level() == Diagnostic.Level.NOTE ? "notice" : each.level(),
                  each.file().replace("%", "%25").replace(":", "%3A").replace(",", "%2C"),
                  Math.max(1, each.line()),
                  each.text().replace("%", "%25")));
    }
  }

  static long count(List<Diagnostic> diagnostics, Diagnostic.Level level) {
    return diagnostics.stream().filter(each -> each.level() == level).count();
  }
}

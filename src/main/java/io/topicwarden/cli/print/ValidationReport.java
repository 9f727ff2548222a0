package io.topicwarden.cli.print;

import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Diagnostic.Level;
import io.topicwarden.cli.manifest.Inventory;
import io.topicwarden.cli.manifest.Kind;
import io.topicwarden.cli.print.Terminal.Style;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.List;

/** What {@code validate} prints. */
public record ValidationReport(Inventory inventory, List<Diagnostic> diagnostics) {

  public boolean isValid() {
    return diagnostics.stream().noneMatch(Diagnostic::isError);
  }

  public void print(Terminal terminal, Format format) {
    switch (format) {
      case TEXT -> {
        diagnostics.forEach(each -> Diagnostics.line(each).print(terminal));
        terminal.line(isValid() ? Style.GREEN : Style.BOLD, summary());
      }
      case GITHUB -> {
        Diagnostics.annotate(terminal, diagnostics);
        terminal.line(Style.PLAIN, summary());
      }
      case MARKDOWN ->
          new Markdown("Topicwarden validate", summary())
              .section("Errors", "text", Diagnostics.lines(diagnostics, Level.ERROR))
              .section("Warnings", "text", Diagnostics.lines(diagnostics, Level.WARNING))
              .section("Notes", "text", Diagnostics.lines(diagnostics, Level.NOTE))
              .print(terminal);
      case JSON ->
          terminal.print(
              Json.write(
                  Json.object(
                      "valid", isValid(),
                      "topics", inventory.count(Kind.TOPIC),
                      "policies", inventory.count(Kind.POLICY),
                      "connections", inventory.count(Kind.CONNECTION),
                      "skipped", inventory.skipped(),
                      "diagnostics", Diagnostics.json(diagnostics))));
    }
  }

  private String summary() {
    List<String> checked =
        new ArrayList<>(List.of(Text.count(inventory.count(Kind.TOPIC), "topic")));
    int policies = inventory.count(Kind.POLICY);
    if (policies > 0) {
      checked.add(policies + (policies == 1 ? " policy" : " policies"));
    }
    if (inventory.count(Kind.CONNECTION) > 0) {
      checked.add(Text.count(inventory.count(Kind.CONNECTION), "connection"));
    }
    return "%s: %s, %s in %s%s."
        .formatted(
            isValid() ? "Valid" : "Not valid",
            Text.count(Diagnostics.count(diagnostics, Level.ERROR), "error"),
            Text.count(Diagnostics.count(diagnostics, Level.WARNING), "warning"),
            String.join(", ", checked),
            inventory.skipped() == 0
                ? ""
                : "; " + Text.count(inventory.skipped(), "other document") + " skipped");
  }
}

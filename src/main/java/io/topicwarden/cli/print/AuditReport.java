package io.topicwarden.cli.print;

import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Diagnostic.Level;
import io.topicwarden.cli.print.Terminal.Style;
import io.topicwarden.core.audit.DiskUse;
import io.topicwarden.core.audit.Finding;
import io.topicwarden.core.audit.Finding.Severity;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.Sizes;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What {@code audit} prints. */
public record AuditReport(
    Cluster cluster, List<Finding> findings, List<DiskUse> disks, List<Diagnostic> diagnostics) {
  private static final String DISK_ROW = "%10s  %10s  %10s  %8s  %s";

  public int exitCode(Severity threshold) {
    if (diagnostics.stream().anyMatch(Diagnostic::isError)) {
      return 1;
    }
    return findings.stream().anyMatch(each -> each.severity().compareTo(threshold) <= 0) ? 2 : 0;
  }

  public void print(Terminal terminal, Format format) {
    switch (format) {
      case TEXT -> {
        diagnostics.forEach(each -> Diagnostics.line(each).print(terminal));
        Stream.of(Severity.values())
            .flatMap(each -> lines(each).stream())
            .forEach(line -> line.print(terminal));
        terminal.print(findings.isEmpty() ? "" : "\n");
        diskTable().forEach(line -> line.print(terminal));
        terminal.print("\n");
        terminal.line(Style.BOLD, summary());
      }
      case GITHUB -> {
        Diagnostics.annotate(terminal, diagnostics);
        findings.forEach(each -> terminal.line(Style.PLAIN, annotation(each)));
        terminal.line(Style.PLAIN, summary());
      }
      case MARKDOWN ->
          new Markdown("Topicwarden audit", "**" + summary() + "**")
              .section("Errors in the files", "text", Diagnostics.lines(diagnostics, Level.ERROR))
              .section("Critical", "text", lines(Severity.CRITICAL))
              .section("Warnings", "text", lines(Severity.WARNING))
              .section("For information", "text", lines(Severity.INFO))
              .section("Disk", "text", diskTable())
              .print(terminal);
      case JSON -> terminal.print(Json.write(json()));
    }
  }

  private List<Line> lines(Severity severity) {
    Style style =
        switch (severity) {
          case CRITICAL -> Style.RED;
          case WARNING -> Style.YELLOW;
          case INFO -> Style.PLAIN;
        };
    List<Line> lines = new ArrayList<>();
    for (Finding each : findings) {
      if (each.severity() == severity) {
        lines.add(new Line(style, severity + ": " + text(each)));
        lines.add(Line.plain("    fix: " + each.fix()));
      }
    }
    return lines;
  }

  private static String text(Finding finding) {
    return finding.check() + ": " + finding.subject() + ": " + finding.message();
  }

  private static String annotation(Finding finding) {
    String level =
        switch (finding.severity()) {
          case CRITICAL -> "error";
          case WARNING -> "warning";
          case INFO -> "notice";
        };
    return "::" + level + "::" + (text(finding) + ". Fix: " + finding.fix()).replace("%", "%25");
  }

  private List<Line> diskTable() {
    List<Line> table = new ArrayList<>();
    table.add(
        new Line(
            Style.BOLD,
            DISK_ROW.formatted("ON DISK", "WORST CASE", "PARTITIONS", "REPLICAS", "TOPIC")));
    for (DiskUse use : disks) {
      table.add(
          Line.plain(
              DISK_ROW.formatted(
                  use.bytes() == null ? "unknown" : Sizes.roughly(use.bytes()),
                  use.worstCase() == null ? "no limit" : Sizes.roughly(use.worstCase()),
                  use.partitions(),
                  use.replicationFactor(),
                  use.topic())));
    }
    return table;
  }

  private long count(Severity severity) {
    return findings.stream().filter(each -> each.severity() == severity).count();
  }

  private String summary() {
    String scope =
        Text.count(disks.size(), "topic") + " on " + Text.count(cluster.brokers().size(), "broker");
    return findings.isEmpty()
        ? "No findings in " + scope + "."
        : "%s in %s: %d critical, %s, %d for information."
            .formatted(
                Text.count(findings.size(), "finding"),
                scope,
                count(Severity.CRITICAL),
                Text.count(count(Severity.WARNING), "warning"),
                count(Severity.INFO));
  }

  private Object json() {
    return Json.object(
        "clusterId", cluster.id(),
        "findings",
            findings.stream()
                .map(
                    each ->
                        Json.object(
                            "severity",
                            each.severity(),
                            "check",
                            each.check(),
                            "subject",
                            each.subject(),
                            "message",
                            each.message(),
                            "fix",
                            each.fix()))
                .toList(),
        "topics",
            disks.stream()
                .map(
                    use ->
                        Json.object(
                            "topic",
                            use.topic(),
                            "partitions",
                            use.partitions(),
                            "replicationFactor",
                            use.replicationFactor(),
                            "bytes",
                            use.bytes(),
                            "worstCaseBytes",
                            use.worstCase()))
                .toList(),
        "diagnostics", Diagnostics.json(diagnostics));
  }
}

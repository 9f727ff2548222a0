package io.topicwarden.cli.print;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.topicwarden.cli.live.TopicPlan;
import io.topicwarden.cli.live.TopicPlan.Action;
import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Diagnostic.Level;
import io.topicwarden.cli.manifest.Manifest;
import io.topicwarden.cli.print.Terminal.Style;
import io.topicwarden.core.hazards.Hold;
import io.topicwarden.core.move.MoveEstimate;
import io.topicwarden.core.plan.Change;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Standing;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plans of many topics, in each format. */
public record PlanReport(List<TopicPlan> plans, List<Diagnostic> diagnostics) {
  private static final String INDENT = "    ";

  public int exitCode() {
    if (diagnostics.stream().anyMatch(Diagnostic::isError)) {
      return 1;
    } else if (!with(Action.HELD).isEmpty()) {
      return 3;
    }
    return with(Action.CREATE, Action.UPDATE).isEmpty() ? 0 : 2;
  }

  public void print(Terminal terminal, Format format) {
    switch (format) {
      case TEXT -> {
        // The gravest last, where a terminal leaves it in view.
        Diagnostics.lines(diagnostics, Level.NOTE).forEach(line -> line.print(terminal));
        Diagnostics.lines(diagnostics, Level.WARNING).forEach(line -> line.print(terminal));
        terminal.print(diagnostics.stream().allMatch(Diagnostic::isError) ? "" : "\n");
        diff(Action.OBSERVED, Action.CREATE, Action.UPDATE, Action.HELD, Action.REFUSED)
            .forEach(line -> line.print(terminal));
        Diagnostics.lines(diagnostics, Level.ERROR).forEach(line -> line.print(terminal));
        terminal.line(Style.BOLD, summary());
      }
      case GITHUB -> {
        Diagnostics.annotate(terminal, diagnostics);
        with(Action.HELD).forEach(each -> Diagnostics.annotate(terminal, holds(each)));
        terminal.line(Style.PLAIN, summary());
      }
      case MARKDOWN ->
          new Markdown("Topicwarden plan", "**" + summary() + "**")
              .section("Errors", "text", Diagnostics.lines(diagnostics, Level.ERROR))
              .section("Held", "diff", diff(Action.HELD))
              .section("Changes", "diff", diff(Action.UPDATE, Action.CREATE))
              .section("Refused", "diff", diff(Action.REFUSED))
              .section("Observed only", "diff", diff(Action.OBSERVED))
              .section("Warnings", "text", Diagnostics.lines(diagnostics, Level.WARNING))
              .section("Notes", "text", Diagnostics.lines(diagnostics, Level.NOTE))
              .print(terminal);
      case JSON -> terminal.print(Json.write(json()));
    }
  }

  private List<TopicPlan> with(Action... actions) {
    return Stream.of(actions)
        .flatMap(action -> plans.stream().filter(each -> each.action() == action))
        .toList();
  }

  private String summary() {
    List<String> parts = new ArrayList<>();
    BiConsumer<Action, String> count =
        (action, words) -> {
          int topics = with(action).size();
          if (topics > 0) {
            parts.add(topics + " " + words);
          }
        };
    count.accept(Action.CREATE, "to create");
    count.accept(Action.UPDATE, "to change");
    count.accept(Action.HELD, "held");
    count.accept(Action.REFUSED, "refused");
    count.accept(Action.OBSERVED, "observed to differ");
    count.accept(Action.PAUSED, "paused");
    count.accept(Action.NONE, "unchanged");
    long errors = Diagnostics.count(diagnostics, Level.ERROR);
    if (errors > 0) {
      parts.add(Text.count(errors, "error"));
    }
    return (exitCode() == 0 ? "No changes: " : "Plan: ") + String.join(", ", parts) + ".";
  }

  private List<Line> diff(Action... actions) {
    List<Line> lines = new ArrayList<>();
    for (TopicPlan each : with(actions)) {
      Plan plan = each.plan();
      if (plan != null && !(plan.pending().isEmpty() && plan.holds().isEmpty())) {
        lines.add(heading(each));
        plan.pending().forEach(change -> describe(each, plan, change, lines));
        plan.spends()
            .forEach(used -> lines.add(new Line(Style.YELLOW, INDENT + "approved: " + used)));
        plan.holds().forEach(hold -> describe(hold, lines));
        wait(plan).ifPresent(why -> lines.add(new Line(Style.YELLOW, INDENT + "waits: " + why)));
        lines.add(Line.plain(""));
      }
    }
    return lines;
  }

  private static Line heading(TopicPlan each) {
    String rest =
        " %s (%s)".formatted(each.topic().desired().name(), each.topic().manifest().place());
    return switch (each.action()) {
      case CREATE -> new Line(Style.GREEN, "+ create" + rest);
      case UPDATE -> new Line(Style.YELLOW, "~ change" + rest);
      case HELD -> new Line(Style.RED, "! hold" + rest);
      case REFUSED -> new Line(Style.RED, "! refuse" + rest);
      default -> new Line(Style.FAINT, "# observe" + rest);
    };
  }

  private static void describe(TopicPlan each, Plan plan, Change change, List<Line> lines) {
    if (change instanceof Change.Create create) {
      lines.add(
          Line.plain(INDENT + "partitions " + Objects.toString(create.partitions(), "by default")));
      lines.add(
          Line.plain(
              INDENT
                  + "replicationFactor "
                  + Objects.toString(create.replicationFactor(), "by default")));
      new TreeMap<>(create.config())
          .forEach(
              (key, value) ->
                  lines.add(Line.plain(INDENT + key + " " + ConfigKeys.display(key, value))));
      return;
    }
    String more = "";
    if (change instanceof Change.Replicate) {
      more =
          each.move() == null
              ? "the brokers do not tell how much it copies"
              : each.move().describe();
    } else if (plan.standing().isStalled()
        && plan.changes().contains(change)
        && each.action() != Action.OBSERVED) {
      more = "made anyway, as it only keeps records longer";
    }
    lines.add(Line.plain(INDENT + change.describe() + (more.isEmpty() ? "" : " (" + more + ")")));
  }

  private static void describe(Hold hold, List<Line> lines) {
    List<String> finding = hold.finding().lines().toList();
    lines.add(new Line(Style.RED, INDENT + hold.hazard() + ": " + finding.get(0)));
    finding.stream().skip(1).forEach(more -> lines.add(Line.plain(INDENT + more)));
    if (hold.offer() == null) {
      lines.add(
          Line.plain(INDENT + "A policy denies " + hold.hazard() + ", so no approval lifts this."));
    } else {
      lines.add(Line.plain(INDENT + "To go ahead, add this to spec.approvals:"));
      lines.add(new Line(Style.BOLD, INDENT + "  - " + hold.offer()));
    }
  }

  /** Why a change that is allowed cannot begin yet. */
  private static Optional<String> wait(Plan plan) {
    Reason reason = plan.standing().reason();
    boolean behindAMove =
        reason == Reason.REASSIGNING
            && Change.only(Change.Replicate.class, plan.changes()).isEmpty();
    return reason == Reason.KAFKA_UNAVAILABLE || behindAMove
        ? Optional.of(plan.standing().message())
        : Optional.empty();
  }

  private static List<Diagnostic> holds(TopicPlan each) {
    return requireNonNull(each.plan()).holds().stream()
        .map(hold -> each.topic().manifest().error("spec", hold.hazard() + ": " + hold.message()))
        .toList();
  }

  private Object json() {
    Map<Action, Integer> counts = new EnumMap<>(Action.class);
    Stream.of(Action.values()).forEach(action -> counts.put(action, with(action).size()));
    return Json.object(
        "summary", counts,
        "topics", plans.stream().map(PlanReport::json).toList(),
        "diagnostics", Diagnostics.json(diagnostics));
  }

  private static Object json(TopicPlan each) {
    Plan plan = requireNonNullElse(each.plan(), Plan.stopped(Standing.IN_SYNC));
    Manifest manifest = each.topic().manifest();
    MoveEstimate move = each.move();
    return Json.object(
        "topic", each.topic().desired().name(),
        "resource", manifest.name(),
        "namespace", each.topic().namespace(),
        "file", manifest.file(),
        "line", manifest.document().line(),
        "action", each.action(),
        "changes", plan.pending().stream().map(PlanReport::json).toList(),
        "held",
            plan.holds().stream()
                .map(
                    hold ->
                        Json.object(
                            "hazard",
                            hold.hazard(),
                            "message",
                            hold.finding(),
                            "approval",
                            hold.offer()))
                .toList(),
        "approved", plan.spends(),
        "waits", wait(plan).orElse(null),
        "move",
            move == null
                ? null
                : Json.object(
                    "bytes", move.bytes(),
                    "throttle", move.throttle(),
                    "seconds", move.seconds().isPresent() ? move.seconds().getAsLong() : null));
  }

  private static Object json(Change change) {
    Map<String, @Nullable Object> json = Map.of();
    if (change instanceof Change.Create create) {
      json =
          Json.object(
              "type",
              "create",
              "partitions",
              create.partitions(),
              "replicationFactor",
              create.replicationFactor(),
              "config",
              new TreeMap<>(create.config()));
    } else if (change instanceof Change.Configure set) {
      json =
          Json.object(
              "type",
              "config",
              "key",
              set.key(),
              "from",
              set.from(),
              "to",
              set.to(),
              "inherited",
              set.inherited());
    } else if (change instanceof Change.AddPartitions add) {
      json = Json.object("type", "partitions", "from", add.from(), "to", add.to());
    } else if (change instanceof Change.Replicate move) {
      json = Json.object("type", "replicationFactor", "from", move.from(), "to", move.to());
    }
    Map<String, @Nullable Object> described = new LinkedHashMap<>(json);
    described.put("description", change.describe());
    return described;
  }
}

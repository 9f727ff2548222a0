package io.topicwarden.cli.print;

import io.topicwarden.core.topic.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pull-request comment. Users' text goes into code blocks only, where it can neither format, link
 * nor mention anyone.
 */
final class Markdown {
  /** GitHub refuses a comment of over 65,536 characters. */
  private static final int LONGEST = 60_000;

  private static final int LONGEST_LINE = 2_000;
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private final StringBuilder text = new StringBuilder();
  private int leftOut;

  Markdown(String title, String summary) {
    text.append("### ").append(title).append("\n\n").append(summary).append('\n');
  }

  /** The heading is ours; the lines may be anyone's. What does not fit is only counted. */
  Markdown section(String heading, String language, List<Line> lines) {
    StringBuilder body = new StringBuilder();
    int longestRun = 2;
    for (Line line : lines) {
      String safe = Text.oneLine(line.text(), LONGEST_LINE);
      if (leftOut > 0 || text.length() + body.length() + safe.length() > LONGEST) {
        leftOut++;
        continue;
      }
      body.append(safe).append('\n');
      for (Matcher run = BACKTICKS.matcher(safe); run.find(); ) {
        longestRun = Math.max(longestRun, run.group().length());
      }
    }
    if (!body.isEmpty()) {
      String fence = "`".repeat(longestRun + 1);
      text.append("\n#### ").append(heading).append("\n\n");
      text.append(fence).append(language).append('\n').append(body).append(fence).append('\n');
    }
    return this;
  }

  void print(Terminal terminal) {
    terminal.print(text.toString());
    if (leftOut > 0) {
      terminal.print(
          "\n"
              + Text.count(leftOut, "more line")
              + " did not fit; use `--output text` to see all.\n");
    }
  }
}

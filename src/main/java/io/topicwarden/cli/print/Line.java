package io.topicwarden.cli.print;

/** One line of a report, which a terminal shows in colour and Markdown in a code block. */
record Line(Terminal.Style style, String text) {
  static Line plain(String text) {
    return new Line(Terminal.Style.PLAIN, text);
  }

  void print(Terminal terminal) {
    terminal.line(style, text);
  }
}

package io.topicwarden.cli.print;

import io.topicwarden.core.topic.Text;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Where a command reads and prints: results to stdout, progress and remarks to stderr. */
public final class Terminal {
  public enum Style {
    PLAIN(""),
    BOLD("1"),
    FAINT("2"),
    RED("31"),
    GREEN("32"),
    YELLOW("33");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  private static final int LONGEST_LINE = 100_000;
  private static final int PROGRESS_WIDTH = 79;
  private static final long PROGRESS_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final String ERASE_LINE = "\r\033[K";

  private final InputStream in;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean colour;
  private final boolean showsProgress;
  private boolean progressShown;
  private long progressAt;

  public Terminal(
      InputStream in, PrintWriter out, PrintWriter err, boolean colour, boolean showsProgress) {
    this.in = in;
    this.out = out;
    this.err = err;
    this.colour = colour;
    this.showsProgress = showsProgress;
  }

  public static Terminal system() {
    boolean noColour = !System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    return new Terminal(
        System.in,
        writer(FileDescriptor.out),
        writer(FileDescriptor.err),
        !noColour && isTerminal(1),
        isTerminal(2));
  }

  public InputStream in() {
    return in;
  }

  public PrintWriter out() {
    return out;
  }

  public PrintWriter err() {
    return err;
  }

  public boolean hasColour() {
    return colour;
  }

  /** Text that is safe to print: it has no control characters but the style's. */
  public String styled(Style style, String text) {
    String safe = Text.oneLine(text, LONGEST_LINE);
    return colour && style != Style.PLAIN ? "\033[" + style.code + "m" + safe + "\033[0m" : safe;
  }

  public void line(Style style, String text) {
    print(styled(style, text) + "\n");
  }

  /** For text that has been made safe already. */
  public void print(String text) {
    endProgress();
    out.print(text);
  }

  public synchronized void remark(String text) {
    endProgress();
    out.flush();
    err.print(Text.oneLine(text, LONGEST_LINE) + "\n");
    err.flush();
  }

  /** Shown on a terminal only, in place of the last. */
  public synchronized void progress(Supplier<String> text) {
    if (showsProgress && (!progressShown || System.nanoTime() - progressAt > PROGRESS_NANOS)) {
      progressShown = true;
      progressAt = System.nanoTime();
      err.print(ERASE_LINE + Text.oneLine(text.get(), PROGRESS_WIDTH));
      err.flush();
    }
  }

  public synchronized void endProgress() {
    if (progressShown) {
      progressShown = false;
      err.print(ERASE_LINE);
      err.flush();
    }
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(
        new BufferedWriter(
            new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8)));
  }

  /** Java can tell only whether stdin and stdout both are one, and stdin is often a pipe here. */
  private static boolean isTerminal(int descriptor) {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException noProcFiles) {
      return picocli.CommandLine.Help.Ansi.AUTO.enabled();
    }
  }
}

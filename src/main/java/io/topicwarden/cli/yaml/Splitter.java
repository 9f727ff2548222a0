package io.topicwarden.cli.yaml;

import java.io.IOException;
import java.io.Reader;

/**
 * Gives a file's text one document at a time, cut where kubectl cuts it: at each line of "---", and
 * after each JSON object. A fault in one document then hides nothing in the next.
 */
final class Splitter extends Reader {
  /** The API server takes no larger request. */
  static final int LARGEST_RESOURCE = 3 << 20;

  private static final int LOOK_AHEAD = 256;

  private final Reader source;
  private final char[] buffer = new char[8192];
  private int position;
  private int end;

  private int line = 1;
  private boolean lineStart = true;
  private boolean indentation = true;
  private boolean ended = true;
  private boolean templated;
  private int hardSpaceLine;
  private int size;

  private boolean json;
  private boolean quoted;
  private boolean escaped;
  private int braces;

  Splitter(Reader source) {
    this.source = source;
  }

  /** Skips what is left of this document; false at the end of the file. */
  boolean next() throws IOException {
    while (!atEnd()) {
      take();
    }
    if (peek(0) < 0) {
      return false;
    }
    ended = false;
    templated = false;
    hardSpaceLine = 0;
    json = false;
    quoted = false;
    escaped = false;
    braces = 0;
    beginResource();
    if (atSeparator()) {
      position += 3;
      lineStart = false;
      indentation = false;
      while (peek(0) == ' ' || peek(0) == '\t') {
        position++;
      }
      if (peek(0) >= 0 && "#\r\n".indexOf(peek(0)) < 0) {
        throw Unreadable.at(line, "kubectl takes only a comment after '---'; start a new line");
      }
    }
    int brace = afterSpace(0);
    json = peek(brace) == '{' && peek(afterSpace(brace + 1)) == '"';
    return true;
  }

  /** The size limit counts from here: it is for each item of a list, not for the list. */
  void beginResource() {
    size = 0;
  }

  int line() {
    return line;
  }

  /** Whether this document has had a "{{" so far. */
  boolean isTemplated() {
    return templated;
  }

  /** The first line of this document with a no-break space, as web pages give; 0 for none. */
  int hardSpaceLine() {
    return hardSpaceLine;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = 0;
    // The parser needs a spare place, for the second half of a surrogate pair.
    while (count < Math.max(1, length - 1) && !atEnd()) {
      into[offset + count++] = take();
    }
    size += count;
    if (size > LARGEST_RESOURCE) {
      throw Unreadable.pastLimit(
          line, "this resource is larger than 3 MiB, the API server's limit; split it");
    }
    return count == 0 ? -1 : count;
  }

  @Override
  public void close() {}

  private boolean atEnd() throws IOException {
    ended = ended || peek(0) < 0 || atSeparator();
    return ended;
  }

  private boolean atSeparator() throws IOException {
    return lineStart && peek(0) == '-' && peek(1) == '-' && peek(2) == '-';
  }

  private char take() throws IOException {
    char c = buffer[position++];
    lineStart = c == '\n' || (c == '\r' && peek(0) != '\n');
    if (lineStart) {
      line++;
    }
    if (c == '\u00a0' && hardSpaceLine == 0) {
      hardSpaceLine = line;
    }
    templated |= c == '{' && peek(0) == '{';
    indentation = lineStart || (indentation && (c == ' ' || c == '\t'));
    if (json) {
      followJson(c);
    }
    // kubectl takes a tab for a space anywhere but in YAML's indentation; this parser does not.
    return c == '\t' && (json || !indentation) ? ' ' : c;
  }

  private void followJson(char c) {
    if (escaped) {
      escaped = false;
    } else if (quoted) {
      escaped = c == '\\';
      quoted = c != '"';
    } else if (c == '"') {
      quoted = true;
    } else if (c == '{') {
      braces++;
    } else if (c == '}') {
      ended = --braces == 0;
    }
  }

  private int afterSpace(int from) throws IOException {
    int ahead = from;
    while (ahead < LOOK_AHEAD && Character.isWhitespace(peek(ahead))) {
      ahead++;
    }
    return ahead;
  }

  private int peek(int ahead) throws IOException {
    while (position + ahead >= end) {
      System.arraycopy(buffer, position, buffer, 0, end - position);
      end -= position;
      position = 0;
      int count = source.read(buffer, end, buffer.length - end);
      if (count < 0) {
        return -1;
      }
      end += count;
    }
    return buffer[position + ahead];
  }
}

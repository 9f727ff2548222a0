package io.topicwarden.testbed;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.kafka.common.utils.Utils;

/** A TCP proxy to a loopback port that fails as networks do. */
public final class Proxy implements AutoCloseable {
  private enum Mode {
    FORWARD,
    CUT,
    BLACK_HOLE,
    DROP_REPLIES
  }

  private final int target;
  private final ServerSocket server;
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private volatile Mode mode = Mode.FORWARD;
  private volatile Predicate<ByteBuffer> trigger;
  private volatile Duration delay = Duration.ZERO;

  private Proxy(int target) {
    this.target = target;
    server = Unchecked.get(() -> new ServerSocket(Loopback.freePort(), 128, Loopback.ADDRESS));
  }

  public static Proxy to(int port) {
    var proxy = new Proxy(port);
    inBackground(proxy::accept, proxy);
    return proxy;
  }

  public int port() {
    return server.getLocalPort();
  }

  /** Closes every connection, and each new one at once. */
  public void cut() {
    mode = Mode.CUT;
    links.forEach(Link::close);
  }

  /** Connections stay open, and nothing passes either way. */
  public void blackHole() {
    mode = Mode.BLACK_HOLE;
  }

  /** Requests arrive and take effect. From the first that passes the test, replies are lost. */
  public void dropRepliesAfter(Predicate<ByteBuffer> request) {
    trigger = request;
    mode = Mode.DROP_REPLIES;
  }

  /** Adds this much to each round trip. */
  public void delay(Duration roundTrip) {
    delay = roundTrip.dividedBy(2);
  }

  /** Ends every fault. A connection that lost bytes is closed, as its stream has a gap. */
  public void restore() {
    mode = Mode.FORWARD;
    delay = Duration.ZERO;
    links.stream().filter(link -> link.lostBytes).forEach(Link::close);
  }

  @Override
  public void close() {
    Utils.closeQuietly(server, "proxy");
    cut();
  }

  private void accept() throws IOException {
    while (!server.isClosed()) {
      var link = new Link(server.accept());
      links.add(link);
      try {
        link.open();
      } catch (IOException targetIsDown) {
        link.close();
      }
    }
  }

  static void inBackground(Unchecked.Action work, AutoCloseable onFailure) {
    Runnable guarded =
        () -> {
          try {
            work.run();
          } catch (Exception closed) {
            Utils.closeQuietly(onFailure, "proxy");
          }
        };
    var thread = new Thread(guarded, "testbed-proxy");
    thread.setDaemon(true);
    thread.start();
  }

  /** Bytes on their way; none at all mark the end of the stream. */
  private static final class Chunk {
    final byte[] bytes;
    final long due;

    Chunk(byte[] bytes, long due) {
      this.bytes = bytes;
      this.due = due;
    }
  }

  private final class Link implements AutoCloseable {
    private final Socket client;
    private final Socket upstream = new Socket();
    private volatile boolean lostBytes;

    Link(Socket client) {
      this.client = client;
    }

    void open() throws IOException {
      if (mode == Mode.CUT) {
        close();
        return;
      }
      upstream.connect(new InetSocketAddress(Loopback.ADDRESS, target));
      pump(client, upstream);
      pump(upstream, client);
    }

    // Reading and writing run apart, so a delay is latency and does not add up chunk by chunk.
    private void pump(Socket from, Socket to) throws IOException {
      to.setTcpNoDelay(true);
      BlockingQueue<Chunk> queue = new LinkedBlockingQueue<>();
      inBackground(() -> read(from, queue), this);
      inBackground(() -> write(queue, to), this);
    }

    private void read(Socket from, BlockingQueue<Chunk> queue) throws IOException {
      byte[] buffer = new byte[64 * 1024];
      try {
        var in = from.getInputStream();
        for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
          if (mode == Mode.DROP_REPLIES
              && from.equals(client)
              && trigger.test(ByteBuffer.wrap(buffer, 0, count))) {
            lostBytes = true;
          }
          if (mode == Mode.BLACK_HOLE || (lostBytes && from.equals(upstream))) {
            lostBytes = true;
          } else {
            queue.add(new Chunk(Arrays.copyOf(buffer, count), System.nanoTime() + delay.toNanos()));
          }
        }
      } finally {
        queue.add(new Chunk(new byte[0], 0));
      }
    }

    private void write(BlockingQueue<Chunk> queue, Socket to) throws Exception {
      for (Chunk chunk = queue.take(); chunk.bytes.length > 0; chunk = queue.take()) {
        TimeUnit.NANOSECONDS.sleep(chunk.due - System.nanoTime());
        to.getOutputStream().write(chunk.bytes);
      }
      close();
    }

    @Override
    public void close() {
      links.remove(this);
      Utils.closeQuietly(client, "proxy client");
      Utils.closeQuietly(upstream, "proxy target");
    }
  }
}

package io.topicwarden.testbed;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** The one address that the bed listens on. */
public final class Loopback {
  public static final String HOST = "127.0.0.1";
  static final InetAddress ADDRESS = InetAddress.getLoopbackAddress();

  // Below the ephemeral range, so no outgoing connection takes the port of a stopped server.
  private static final int FIRST = 10_000;
  private static final int COUNT = 22_000;
  private static final AtomicInteger NEXT =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

  private Loopback() {}

  public static int freePort() {
    IOException last = null;
    for (int tries = 0; tries < COUNT; tries++) {
      int port = FIRST + NEXT.getAndIncrement() % COUNT;
      try (var probe = new ServerSocket(port, 1, ADDRESS)) {
        return probe.getLocalPort();
      } catch (IOException taken) {
        last = taken;
      }
    }
    throw new IllegalStateException("No free port on " + HOST, last);
  }

  public static String address(int port) {
    return HOST + ":" + port;
  }
}

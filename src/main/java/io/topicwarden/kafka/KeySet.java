package io.topicwarden.kafka;

import java.nio.ByteBuffer;

/**
 * The 64-bit hashes of the keys seen, in a table of fixed size. Two keys with one hash read as a
 * repeat, which errs towards holding; among 7 million keys the odds are about one in a million.
 */
final class KeySet {
  private final long[] slots;
  private final long[] waiting = new long[256];
  private int waitingCount;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the early reads.
  private long fetched;

  private long repeats;
  private long room;
  private boolean overflowed;

  private KeySet(long capacity) {
    slots = new long[Math.toIntExact(capacity + capacity / 7 + 1)];
    room = capacity;
  }

  static KeySet allocate(long capacity) throws KafkaFailure {
    if (capacity * 9 > Runtime.getRuntime().maxMemory() / 2) {
      throw new KafkaFailure(
          KafkaFailure.Kind.UNAVAILABLE,
          "comparing its keys would take over half the heap; give the process more memory");
    }
    return new KeySet(capacity);
  }

  /** Compaction works within a partition, so the same key in another is no repeat. */
  void add(int partition, ByteBuffer key) {
    waiting[waitingCount++] = hash(partition, key);
    if (waitingCount == waiting.length) {
      settle();
    }
  }

  long repeats() {
    settle();
    return repeats;
  }

  boolean overflowed() {
    settle();
    return overflowed;
  }

  /** Nearly every look-up misses the processor's caches. In a tight loop the misses overlap. */
  private void settle() {
    for (int i = 0; i < waitingCount; i++) {
      fetched |= slots[home(waiting[i])];
    }
    for (int i = 0; i < waitingCount; i++) {
      insert(waiting[i]);
    }
    waitingCount = 0;
  }

  private void insert(long hash) {
    int slot = home(hash);
    while (slots[slot] != 0 && slots[slot] != hash) {
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    if (slots[slot] == hash) {
      repeats++;
    } else if (room > 0) {
      room--;
      slots[slot] = hash;
    } else {
      overflowed = true;
    }
  }

  private int home(long hash) {
    return (int) (((hash >>> 32) * slots.length) >>> 32);
  }

  private static long hash(int partition, ByteBuffer key) {
    long hash = mix(((long) partition << 32) | key.remaining());
    int at = key.position();
    for (; at + Long.BYTES <= key.limit(); at += Long.BYTES) {
      hash = mix(hash ^ key.getLong(at));
    }
    long tail = 1;
    for (; at < key.limit(); at++) {
      tail = (tail << 8) | Byte.toUnsignedLong(key.get(at));
    }
    hash = mix(hash ^ tail);
    return hash == 0 ? 1 : hash; // Zero marks a free slot.
  }

  /** Spreads each bit over the whole word, and maps no two words to one. */
  private static long mix(long word) {
    long mixed = (word ^ (word >>> 32)) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 29)) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 32);
  }
}

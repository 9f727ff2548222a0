package io.topicwarden.core.policy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What each namespace uses of its quotas. Topics that exist come first, and then the resources that
 * wait, oldest first, so the outcome follows from the resources and not from a race. Thread-safe.
 */
public final class QuotaBook {
  /**
   * One resource.
   *
   * @param held the partitions of the topic that it owns; 0 if it owns none
   * @param wanted the partitions that it waits for; 0 if it does not wait
   */
  public record Entry(
      String namespace,
      String name,
      Instant created,
      Map<String, String> labels,
      String connection,
      int held,
      int wanted) {}

  private static final Comparator<Entry> BY_AGE =
      Comparator.comparing(Entry::created).thenComparing(Entry::name);

  private final Map<String, Book> books = new HashMap<>();

  /** Gives whether those that wait, this one among them, may now find room. */
  public synchronized boolean put(Entry entry) {
    Book book = book(entry.namespace);
    Entry old = book.entries.get(entry.name);
    book.set(entry.name, entry, book.granted(entry.name));
    return old != null
        && (entry.held < old.held
            || Math.max(entry.held, entry.wanted) < old.wanted
            || (entry.wanted > 0 && old.wanted == 0)
            || !entry.labels.equals(old.labels)
            || !entry.created.equals(old.created));
  }

  public synchronized void remove(String namespace, String name) {
    Book book = book(namespace);
    book.set(name, null, 0);
    if (book.entries.isEmpty()) {
      books.remove(namespace);
    }
  }

  /** Ends a grant, once the entry shows what came of it. Gives whether it went unused. */
  public synchronized boolean release(String namespace, String name) {
    Book book = books.get(namespace);
    Entry entry = book == null ? null : book.entries.get(name);
    if (book == null || entry == null) {
      return false;
    }
    boolean unused = book.granted(name) > entry.held;
    book.set(name, entry, 0);
    return unused;
  }

  /** The names that wait in a namespace, oldest first. */
  public synchronized List<String> waiting(String namespace) {
    Book book = books.get(namespace);
    return book == null ? List.of() : book.queue.stream().map(Entry::name).toList();
  }

  /** A request that fits is granted in the same step, and counts until it is released. */
  public Usage granting(Entry entry) {
    return (quotas, partitions) -> request(entry, quotas, partitions, true);
  }

  /** A request that only asks. */
  public Usage asking(Entry entry) {
    return (quotas, partitions) -> request(entry, quotas, partitions, false);
  }

  private synchronized List<Usage.Excess> request(
      Entry entry, List<Quota> quotas, int partitions, boolean grant) {
    Book book = grant ? book(entry.namespace) : books.getOrDefault(entry.namespace, new Book());
    List<Usage.Excess> excesses = book.excesses(entry, quotas, partitions);
    if (grant && excesses.stream().noneMatch(excess -> excess.quota().enforced)) {
      Entry known = book.entries.getOrDefault(entry.name, entry);
      book.set(entry.name, known, Math.max(partitions, book.granted(entry.name)));
    }
    return excesses;
  }

  private Book book(String namespace) {
    return books.computeIfAbsent(namespace, any -> new Book());
  }

  /** Topics and partitions under one quota. */
  private static final class Sum {
    long topics;
    long partitions;

    Sum plus(Sum other) {
      topics += other.topics;
      partitions += other.partitions;
      return this;
    }

    /** Accounts for a topic that goes from one count of partitions to another; 0 is no topic. */
    void move(int from, int to) {
      topics += Integer.signum(to) - Integer.signum(from);
      partitions += to - from;
    }

    boolean lacksTopic(Quota quota, int from) {
      return from == 0 && topics >= quota.topics;
    }

    boolean lacksPartitions(Quota quota, int from, int to) {
      return to > from && partitions + to - from > quota.partitions;
    }

    boolean lacks(Quota quota, int from, int to) {
      return lacksTopic(quota, from) || lacksPartitions(quota, from, to);
    }
  }

  private record Totals(Sum taken, Sum queued) {}

  /** One namespace, with running totals so that a request need not count it. */
  private static final class Book {
    final Map<String, Entry> entries = new HashMap<>();
    final Map<String, Integer> grants = new HashMap<>();
    final TreeSet<Entry> queue = new TreeSet<>(BY_AGE);
    final Map<Quota, Totals> totals = new HashMap<>();

    int granted(String name) {
      return grants.getOrDefault(name, 0);
    }

    int taken(Entry entry) {
      return Math.max(entry.held, granted(entry.name));
    }

    void set(String name, @Nullable Entry entry, int granted) {
      Entry old = entries.remove(name);
      if (old != null) {
        queue.remove(old);
        totals.forEach((quota, sums) -> count(old, quota, sums, -1));
      }
      grants.compute(name, (any, before) -> granted == 0 ? null : granted);
      if (entry != null) {
        entries.put(name, entry);
        totals.forEach((quota, sums) -> count(entry, quota, sums, 1));
        if (entry.wanted > taken(entry)) {
          queue.add(entry);
        }
      }
    }

    List<Usage.Excess> excesses(Entry asker, List<Quota> quotas, int to) {
      totals.keySet().retainAll(quotas);
      int from = taken(entries.getOrDefault(asker.name, asker));
      Map<Quota, Sum> used = new LinkedHashMap<>();
      boolean crowded = false;
      for (Quota quota : quotas) {
        Totals sums = totals.computeIfAbsent(quota, this::countAll);
        used.put(quota, new Sum().plus(sums.taken));
        crowded |= new Sum().plus(sums.taken).plus(sums.queued).lacks(quota, from, to);
      }
      if (crowded) {
        for (Entry older : queue.headSet(asker)) {
          if (!fits(asker, from, to, used)) {
            break;
          } else if (!older.name.equals(asker.name)) {
            admit(older, used);
          }
        }
      }
      List<Usage.Excess> excesses = new ArrayList<>();
      used.forEach(
          (quota, sum) -> {
            if (covers(quota, asker) && sum.lacksTopic(quota, from)) {
              excesses.add(new Usage.Excess(quota, quota.tooManyTopics()));
            }
            if (covers(quota, asker) && sum.lacksPartitions(quota, from, to)) {
              excesses.add(new Usage.Excess(quota, quota.tooManyPartitions(to)));
            }
          });
      return excesses;
    }

    /** One that does not fit keeps no room from a smaller one behind it. */
    private void admit(Entry older, Map<Quota, Sum> used) {
      if (fits(older, taken(older), older.wanted, used)) {
        used.forEach(
            (quota, sum) -> {
              if (covers(quota, older)) {
                sum.move(taken(older), older.wanted);
              }
            });
      }
    }

    private static boolean fits(Entry entry, int from, int to, Map<Quota, Sum> used) {
      for (Map.Entry<Quota, Sum> one : used.entrySet()) {
        Quota quota = one.getKey();
        if (quota.enforced && one.getValue().lacks(quota, from, to) && covers(quota, entry)) {
          return false;
        }
      }
      return true;
    }

    private Totals countAll(Quota quota) {
      Totals sums = new Totals(new Sum(), new Sum());
      entries.values().forEach(entry -> count(entry, quota, sums, 1));
      return sums;
    }

    private void count(Entry entry, Quota quota, Totals sums, int sign) {
      if (covers(quota, entry)) {
        int taken = taken(entry);
        sums.taken.move(0, sign * taken);
        sums.queued.move(sign * taken, sign * Math.max(taken, entry.wanted));
      }
    }

    private static boolean covers(Quota quota, Entry entry) {
      return quota.scope.covers(entry.labels, entry.connection);
    }
  }
}

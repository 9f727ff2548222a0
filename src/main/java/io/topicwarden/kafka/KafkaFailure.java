package io.topicwarden.kafka;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.topic.Text;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownServerException;
import org.apache.kafka.common.errors.UnknownTopicIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** A call to Kafka that failed, with a message that is fit for a status. */
public final class KafkaFailure extends Exception {
  private static final long serialVersionUID = 1;

  public enum Kind {
    /** No answer came, so a change may or may not have been made. */
    UNAVAILABLE,
    /** The call rested on a read that was out of date: read again. */
    STALE,
    /** An ACL is missing. Nothing was changed. */
    DENIED,
    /** Kafka refused. Nothing was changed. */
    REJECTED
  }

  /** What keeps a cluster unavailable. */
  public enum Fault {
    UNREACHABLE,
    /** The port speaks another protocol than the settings do. */
    LISTENER,
    TLS,
    LOGIN,
    SETTINGS
  }

  private final Kind kind;
  private final Fault fault;

  public KafkaFailure(Kind kind, String message) {
    this(kind, Fault.UNREACHABLE, message);
  }

  private KafkaFailure(Kind kind, Fault fault, String message) {
    super(message, null, false, false);
    this.kind = kind;
    this.fault = fault;
  }

  static KafkaFailure connecting(Fault fault, String message) {
    return new KafkaFailure(Kind.UNAVAILABLE, fault, message);
  }

  /**
   * Classifies what a client threw.
   *
   * @param acl what the call needs, such as "ALTER_CONFIGS on the topic"
   */
  static KafkaFailure of(Throwable thrown, String acl) {
    Throwable cause = unwrap(thrown);
    if (cause instanceof KafkaFailure failure) {
      return failure;
    } else if (cause instanceof AuthorizationException) {
      return denied(acl);
    } else if (cause instanceof AuthenticationException refusal) {
      return Refusals.of(refusal);
    } else if (cause instanceof TimeoutException) {
      // Its own text has call ids and deadlines, which would rewrite a status at each attempt.
      return new KafkaFailure(Kind.UNAVAILABLE, "Kafka did not answer in time");
    }
    String message =
        Text.oneLine(
            requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()), 1000);
    if (cause instanceof UnsupportedVersionException) {
      return new KafkaFailure(Kind.REJECTED, "this cluster lacks a call that it takes: " + message);
    } else if (cause instanceof TopicExistsException || isUnknownTopic(cause)) {
      return new KafkaFailure(Kind.STALE, message);
    }
    boolean refused =
        cause instanceof ApiException
            && !(cause instanceof RetriableException)
            && !(cause instanceof UnknownServerException);
    return new KafkaFailure(refused ? Kind.REJECTED : Kind.UNAVAILABLE, message);
  }

  static KafkaFailure denied(String acl) {
    return new KafkaFailure(Kind.DENIED, "Kafka denies access: it takes the ACL " + acl);
  }

  static <T> T await(Future<T> call, String acl) throws KafkaFailure {
    try {
      return call.get();
    } catch (ExecutionException e) {
      throw of(e, acl);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  static KafkaFailure interrupted() {
    Thread.currentThread().interrupt();
    return new KafkaFailure(Kind.UNAVAILABLE, "interrupted while waiting for Kafka");
  }

  static Throwable unwrap(Throwable thrown) {
    boolean wrapper = thrown instanceof ExecutionException || thrown instanceof CompletionException;
    return wrapper && thrown.getCause() != null ? unwrap(thrown.getCause()) : thrown;
  }

  private static boolean isUnknownTopic(Throwable cause) {
    return cause instanceof UnknownTopicOrPartitionException
        || cause instanceof UnknownTopicIdException;
  }

  public Kind kind() {
    return kind;
  }

  public Fault fault() {
    return fault;
  }

  public boolean isRefusal() {
    return kind == Kind.DENIED || kind == Kind.REJECTED;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}

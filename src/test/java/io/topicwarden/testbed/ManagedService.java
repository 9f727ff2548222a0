package io.topicwarden.testbed;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicDeletionDisabledException;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData.AlterableConfig;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;
import org.apache.kafka.common.utils.Utils;

/** A gateway in front of a one-broker cluster that bends Kafka's protocol as providers do. */
public final class ManagedService implements AutoCloseable {
  /** What is missing from a topic's metadata. */
  public enum Gap {
    PARTITIONS,
    REPLICAS,
    TOPIC
  }

  private final ServerSocket server =
      Unchecked.get(() -> new ServerSocket(0, 128, Loopback.ADDRESS));
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final Set<String> refused = ConcurrentHashMap.newKeySet();
  private final Set<String> ignored = ConcurrentHashMap.newKeySet();
  private final Set<ApiKeys> lacking = ConcurrentHashMap.newKeySet();
  private final List<Long> alters = new CopyOnWriteArrayList<>();
  private final Map<ApiKeys, Runnable> interludes = new ConcurrentHashMap<>();
  private final List<String> created = new CopyOnWriteArrayList<>();
  private final int target;
  private volatile Gap gap;
  private volatile boolean forbidsDeletion;
  private volatile String clusterId;
  private volatile boolean hidesBrokerConfigs;

  public ManagedService(Brokers oneBroker) {
    target = Utils.getPort(oneBroker.bootstrap());
    Proxy.inBackground(this::accept, this);
  }

  public String bootstrap() {
    return Loopback.address(server.getLocalPort());
  }

  /** Fails every alter that names the key. */
  public void refuse(String key) {
    refused.add(key);
  }

  /** Acknowledges a change of the key, and does not make it. */
  public void ignore(String key) {
    ignored.add(key);
  }

  /** Does not list these calls among its own. Set it before a client connects. */
  public void lack(ApiKeys... calls) {
    lacking.addAll(List.of(calls));
  }

  /** Answers as another cluster from now on, with no break in the connections. */
  public void claimToBe(String otherCluster) {
    clusterId = otherCluster;
  }

  public void hideBrokerConfigs() {
    hidesBrokerConfigs = true;
  }

  /** Describes every topic with this gap; null for none. */
  public void leaveOut(Gap gap) {
    this.gap = gap;
  }

  public void forbidDeletion(boolean forbidden) {
    forbidsDeletion = forbidden;
  }

  /** Runs the action once, while the next such call waits. */
  public void before(ApiKeys call, Runnable action) {
    interludes.put(call, action);
  }

  /** The topics that it was asked to create, but for dry runs. */
  public List<String> created() {
    return List.copyOf(created);
  }

  /** When each request to alter a config came, by {@link System#nanoTime}. */
  public List<Long> alters() {
    return List.copyOf(alters);
  }

  @Override
  public void close() {
    Utils.closeQuietly(server, "service");
    clients.forEach(client -> Utils.closeQuietly(client, "service client"));
  }

  private void accept() throws IOException {
    while (!server.isClosed()) {
      Socket client = server.accept();
      clients.add(client);
      Proxy.inBackground(() -> serve(client), client);
    }
  }

  private void serve(Socket client) throws IOException {
    try (Socket broker = new Socket(Loopback.ADDRESS, target)) {
      while (!server.isClosed()) {
        ByteBuffer frame = read(client);
        RequestHeader header = RequestHeader.parse(frame);
        short version = header.apiVersion();
        AbstractRequest request =
            AbstractRequest.parseRequest(header.apiKey(), version, new ByteBufferAccessor(frame))
                .request;
        AbstractResponse response = judge(request);
        if (response == null) {
          write(broker, request.serializeWithHeader(header));
          response = AbstractResponse.parseResponse(read(broker), header);
          bend(response.data());
        }
        ResponseHeader reply = header.toResponseHeader();
        write(
            client,
            RequestUtils.serialize(reply.data(), reply.headerVersion(), response.data(), version));
      }
    }
  }

  /** Null where the request goes on to the broker. */
  private AbstractResponse judge(AbstractRequest request) {
    Optional.ofNullable(interludes.remove(request.apiKey())).ifPresent(Runnable::run);
    if (request.apiKey() == ApiKeys.DELETE_TOPICS && forbidsDeletion) {
      return request.getErrorResponse(new TopicDeletionDisabledException());
    } else if (request.data() instanceof CreateTopicsRequestData create && !create.validateOnly()) {
      create.topics().forEach(topic -> created.add(topic.name()));
    } else if (request.data() instanceof IncrementalAlterConfigsRequestData alter) {
      alters.add(System.nanoTime());
      for (var resource : alter.resources()) {
        for (AlterableConfig config : List.copyOf(resource.configs())) {
          if (refused.contains(config.name())) {
            return request.getErrorResponse(
                new PolicyViolationException("this plan does not allow that change"));
          } else if (ignored.contains(config.name())) {
            resource.configs().remove(config);
          }
        }
      }
    }
    return null;
  }

  private void bend(ApiMessage response) {
    int port = server.getLocalPort();
    if (response instanceof MetadataResponseData metadata) {
      metadata.brokers().forEach(broker -> broker.setPort(port));
      metadata.topics().forEach(this::thinOut);
    } else if (response instanceof DescribeClusterResponseData cluster) {
      cluster.setClusterId(clusterId == null ? cluster.clusterId() : clusterId);
      cluster.brokers().forEach(broker -> broker.setPort(port));
    } else if (response instanceof FindCoordinatorResponseData found) {
      found.coordinators().forEach(coordinator -> coordinator.setPort(port));
    } else if (response instanceof ApiVersionsResponseData versions) {
      lacking.forEach(call -> versions.apiKeys().remove(versions.apiKeys().find(call.id)));
    } else if (response instanceof DescribeConfigsResponseData configs && hidesBrokerConfigs) {
      configs.results().stream()
          .filter(result -> result.resourceType() == ConfigResource.Type.BROKER.id())
          .forEach(
              result -> result.setErrorCode(Errors.INVALID_REQUEST.code()).setConfigs(List.of()));
    }
  }

  private void thinOut(MetadataResponseData.MetadataResponseTopic topic) {
    Gap missing = gap;
    if (missing == Gap.REPLICAS) {
      topic.partitions().forEach(partition -> partition.setReplicaNodes(List.of()));
    } else if (missing != null) {
      topic.setPartitions(List.of());
    }
    if (missing == Gap.TOPIC) {
      topic.setErrorCode(Errors.UNKNOWN_TOPIC_OR_PARTITION.code());
    }
  }

  private static ByteBuffer read(Socket from) throws IOException {
    var in = new DataInputStream(from.getInputStream());
    return ByteBuffer.wrap(in.readNBytes(in.readInt()));
  }

  private static void write(Socket to, ByteBuffer frame) throws IOException {
    to.setTcpNoDelay(true);
    var out = new DataOutputStream(to.getOutputStream());
    out.writeInt(frame.remaining());
    out.write(Utils.toArray(frame));
  }
}

package io.topicwarden.testbed;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData.DescribeConfigsResource;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.DescribeConfigsRequest;
import org.apache.kafka.common.requests.DescribeConfigsResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.Utils;

/** What one broker believes. The admin client cannot tell, as it picks the broker that it asks. */
record BrokerView(int port) {
  // Versions that Kafka 3.9 and 4.x both speak.
  private static final short METADATA = 12;
  private static final short DESCRIBE_CONFIGS = 4;

  Set<Integer> liveBrokers() throws IOException {
    return metadata(List.of()).brokers().stream().map(Node::id).collect(Collectors.toSet());
  }

  Optional<MetadataResponse.TopicMetadata> topic(String name) throws IOException {
    return metadata(List.of(name)).topicMetadata().stream()
        .filter(topic -> !topic.partitionMetadata().isEmpty())
        .findAny();
  }

  Optional<Map<String, String>> overrides(String topic) throws IOException {
    var resource =
        new DescribeConfigsResource()
            .setResourceType(ConfigResource.Type.TOPIC.id())
            .setResourceName(topic)
            .setConfigurationKeys(null);
    var data = new DescribeConfigsRequestData().setResources(List.of(resource));
    var response =
        (DescribeConfigsResponse)
            ask(new DescribeConfigsRequest.Builder(data).build(DESCRIBE_CONFIGS));
    var result = response.data().results().get(0);
    if (result.errorCode() == Errors.UNKNOWN_TOPIC_OR_PARTITION.code()) {
      return Optional.empty();
    }
    Errors.forCode(result.errorCode()).maybeThrow();
    Map<String, String> overrides = new TreeMap<>();
    result.configs().stream()
        .filter(c -> c.configSource() == DescribeConfigsResponse.ConfigSource.TOPIC_CONFIG.id())
        .forEach(c -> overrides.put(c.name(), c.value()));
    return Optional.of(overrides);
  }

  private MetadataResponse metadata(List<String> topics) throws IOException {
    return (MetadataResponse) ask(new MetadataRequest.Builder(topics, false).build(METADATA));
  }

  private AbstractResponse ask(AbstractRequest request) throws IOException {
    var header = new RequestHeader(request.apiKey(), request.version(), "witness", 0);
    byte[] bytes = Utils.toArray(request.serializeWithHeader(header));
    try (var socket = new Socket(Loopback.ADDRESS, port)) {
      socket.setSoTimeout(10_000);
      socket.setTcpNoDelay(true);
      var out = new DataOutputStream(socket.getOutputStream());
      out.writeInt(bytes.length);
      out.write(bytes);
      var in = new DataInputStream(socket.getInputStream());
      byte[] reply = new byte[in.readInt()];
      in.readFully(reply);
      return AbstractResponse.parseResponse(ByteBuffer.wrap(reply), header);
    }
  }
}

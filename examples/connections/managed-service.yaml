# A managed service: an API key as username and password, and topic settings that the provider owns.
apiVersion: topicwarden.io/v1
kind: KafkaConnection
metadata:
  name: managed
spec:
  bootstrapServers: 127.0.0.1:9096
  namespaceSelector: {}
  tls: {}
  sasl:
    mechanism: PLAIN
    secretName: topicwarden-api-key
  ignoreConfig: ["confluent.*", segment.bytes]
  config:
    request.timeout.ms: 30000

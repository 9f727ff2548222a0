# Use for records over Kafka's 1 MB default, such as documents; raise max.request.size in producers too.
apiVersion: topicwarden.io/v1
kind: KafkaTopic
metadata:
  name: document-uploaded-events
spec:
  partitions: 4
  replicationFactor: 3
  minInSyncReplicas: 2
  retention:
    time: 7d
    size: 200Gi # per partition
  segment:
    time: 1d
    size: 1Gi
  config:
    max.message.bytes: 10Mi
    compression.type: zstd

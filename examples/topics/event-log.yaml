# Use for events that consumers read in order and that may expire: orders, clicks, audit trails.
apiVersion: topicwarden.io/v1
kind: KafkaTopic
metadata:
  name: order-placed-events
spec:
  partitions: 6
  replicationFactor: 3
  minInSyncReplicas: 2
  cleanupPolicy: delete
  retention:
    time: 30d
    size: 50Gi # per partition
  segment:
    time: 1d
    size: 1Gi
  config:
    compression.type: lz4

# Use for the latest value of each key where idle keys should expire: sessions, carts, caches.
apiVersion: topicwarden.io/v1
kind: KafkaTopic
metadata:
  name: shopping-carts
spec:
  partitions: 6
  replicationFactor: 3
  minInSyncReplicas: 2
  cleanupPolicy: compact,delete
  keyed: true
  retention:
    time: 14d
  segment:
    time: 12h
    size: 256Mi
  config:
    compression.type: lz4
    min.compaction.lag.ms: 1h # a reader less than an hour behind sees every update

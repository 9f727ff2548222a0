# Use for the latest value of each key, kept for ever: profiles, prices, settings.
apiVersion: topicwarden.io/v1
kind: KafkaTopic
metadata:
  name: user-profiles
spec:
  partitions: 6
  replicationFactor: 3
  minInSyncReplicas: 2
  cleanupPolicy: compact
  keyed: true # every record has a key; compaction deletes those that have none
  segment:
    time: 1d
    size: 256Mi
  config:
    compression.type: lz4
    min.cleanable.dirty.ratio: 0.5
    delete.retention.ms: 1d # how long a reader has to see a tombstone

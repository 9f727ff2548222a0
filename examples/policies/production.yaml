# For a cluster of three brokers or more. It selects every topic and has no rule on names.
apiVersion: topicwarden.io/v1
kind: TopicPolicy
metadata:
  name: production
spec:
  defaults:
    partitions: 6
    replicationFactor: 3
    minInSyncReplicas: 2
    retention:
      time: 7d # not given to compact-only topics
    segment:
      time: 1d
      size: 1Gi
    config:
      compression.type: lz4
  limits:
    # Enforced: one broker may fail with no acknowledged record lost and no writer stopped.
    - setting: replicationFactor
      min: 3
    - setting: minInSyncReplicas
      min: 2
    - setting: unclean.leader.election.enable
      allowed: [false]

    # The usual ranges. A declared value outside them is applied, with a warning.
    - setting: partitions
      min: 4
      enforcement: Warn
      declaredOnly: true
    - setting: retention.time
      min: 7d
      max: 30d
      onlyFor: delete
      enforcement: Warn
      declaredOnly: true
    - setting: retention.size # per partition
      min: 50GB
      max: 500GB
      onlyFor: delete
      enforcement: Warn
      declaredOnly: true
    - setting: segment.size
      min: 100MB
      max: 1Gi
      enforcement: Warn
      declaredOnly: true
    - setting: segment.time
      min: 1h
      max: 1d
      enforcement: Warn
      declaredOnly: true
    - setting: max.message.bytes
      max: 10Mi
      enforcement: Warn
      declaredOnly: true
    - setting: compression.type
      allowed: [lz4, snappy, zstd]
      enforcement: Warn
      declaredOnly: true
    - setting: min.cleanable.dirty.ratio
      min: 0.5
      max: 0.7
      enforcement: Warn
      declaredOnly: true

# For namespaces labelled environment=development, whose records nobody would miss. Every limit of
# every policy applies, so give production.yaml a selector before you use the two together.
apiVersion: topicwarden.io/v1
kind: TopicPolicy
metadata:
  name: development
spec:
  namespaceSelector:
    matchLabels:
      environment: development
  priority: 10
  defaults:
    partitions: 1
    replicationFactor: 1
    minInSyncReplicas: 1
    retention:
      time: 1d
      size: 1Gi
    segment:
      time: 1h
      size: 64Mi
  limits:
    - setting: partitions
      max: 12
    - setting: retention.time
      max: 7d
      onlyFor: delete
  hazards: # these changes need no approval here
    RetentionCut: Allow
    UnkeyedRecords: Allow
    HistoryLoss: Allow
    KeyRemap: Allow
    DurabilityLoss: Allow
    TopicInUse: Allow

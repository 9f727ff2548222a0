groups:
  - name: topicwarden
    rules:
      - alert: TopicwardenDown
        expr: absent(topicwarden_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No Topicwarden process is being scraped.
      - alert: TopicwardenNoLeader
        # The second half remembers an install whose pods are all gone while other shards run.
        expr: |
          max by (job) (topicwarden_leader) == 0
          or (max by (job) (max_over_time(topicwarden_leader[1h])) unless max by (job) (topicwarden_leader))
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No process of {{ $labels.job }} leads, so its topics are not kept in sync.
      - alert: TopicwardenConnectionDown
        expr: max by (connection) (topicwarden_connection_up) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The KafkaConnection {{ $labels.connection }} cannot be used. Its status says why.
      - alert: TopicwardenConnectionInTwoShards
        expr: count by (connection) (topicwarden_connection_up) > 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Several processes work on {{ $labels.connection }}. Make their selectors disjoint.
      - alert: TopicwardenScanStale
        expr: max by (connection) (topicwarden_scan_age_seconds and topicwarden_connection_up == 1) > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: No drift scan of {{ $labels.connection }} has finished lately, so drift goes unnoticed.
      - alert: TopicwardenChangeHeld
        expr: sum by (connection, hazard) (topicwarden_holds) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: A change on {{ $labels.connection }} is held for {{ $labels.hazard }}. Approve or revert it.
      - alert: TopicwardenTopicsStalled
        expr: |
          sum by (connection, reason) (
            topicwarden_topics{reason=~"InvalidSpec|PolicyViolation|Conflict|Protected|Rejected|NotApplied"}
          ) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: KafkaTopics on {{ $labels.connection }} are stalled as {{ $labels.reason }}.
      - alert: TopicwardenTopicsWaiting
        expr: sum by (connection) (topicwarden_topics{reason=~"Pending|Progressing|KafkaUnavailable"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: KafkaTopics on {{ $labels.connection }} have been waiting for 30 minutes.
      - alert: TopicwardenMoveSlow
        expr: sum by (connection) (topicwarden_topics{reason="Reassigning"}) > 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: Replicas on {{ $labels.connection }} have been moving for 6 hours. Check the throttle.
      - alert: TopicwardenDriftRecurs
        expr: sum by (connection) (increase(topicwarden_drift_repairs_total[10m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Something keeps changing topics on {{ $labels.connection }}. See the DriftRepaired Events.

# For `promtool test rules`. Each alert is checked while it must be quiet, then when it must fire.
rule_files:
  - ../../../../deploy/chart/monitoring/alerts.yaml
tests:
  - name: every process is gone
    interval: 1m
    input_series:
      - series: topicwarden_leader{job="a"}
        values: 1x10 stale
    alert_rule_test:
      - {alertname: TopicwardenDown, eval_time: 12m}
      - alertname: TopicwardenDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No Topicwarden process is being scraped.
  - name: one shard has only standbys
    interval: 1m
    input_series:
      - series: topicwarden_leader{job="a", instance="1"}
        values: 1x10 0x20
      - series: topicwarden_leader{job="a", instance="2"}
        values: 0x30
      - series: topicwarden_leader{job="b"}
        values: 1x30
    alert_rule_test:
      - {alertname: TopicwardenNoLeader, eval_time: 12m}
      - alertname: TopicwardenNoLeader
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, job: a}
            exp_annotations:
              summary: No process of a leads, so its topics are not kept in sync.
  - name: one shard's pods are gone
    interval: 1m
    input_series:
      - series: topicwarden_leader{job="a"}
        values: 1x10 stale
      - series: topicwarden_leader{job="b"}
        values: 1x30
    alert_rule_test:
      - {alertname: TopicwardenNoLeader, eval_time: 12m}
      - alertname: TopicwardenNoLeader
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, job: a}
            exp_annotations:
              summary: No process of a leads, so its topics are not kept in sync.
  - name: a blip, then an outage
    interval: 1m
    input_series:
      - series: topicwarden_connection_up{connection="c"}
        values: 1 0 0 1x7 0x20
    alert_rule_test:
      - {alertname: TopicwardenConnectionDown, eval_time: 6m}
      - alertname: TopicwardenConnectionDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, connection: c}
            exp_annotations:
              summary: The KafkaConnection c cannot be used. Its status says why.
  - name: selectors overlap
    interval: 1m
    input_series:
      - series: topicwarden_connection_up{connection="c", job="a"}
        values: 1x30
      - series: topicwarden_connection_up{connection="c", job="b"}
        values: _x10 1x20
    alert_rule_test:
      - {alertname: TopicwardenConnectionInTwoShards, eval_time: 12m}
      - alertname: TopicwardenConnectionInTwoShards
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, connection: c}
            exp_annotations:
              summary: Several processes work on c. Make their selectors disjoint.
  - name: scans stop, and an outage does not alert twice
    interval: 1m
    input_series:
      - series: topicwarden_scan_age_seconds{connection="c"}
        values: 0+60x30
      - series: topicwarden_connection_up{connection="c"}
        values: 1x30
      - series: topicwarden_scan_age_seconds{connection="down"}
        values: 0+60x30
      - series: topicwarden_connection_up{connection="down"}
        values: 0x30
    alert_rule_test:
      - {alertname: TopicwardenScanStale, eval_time: 12m}
      - alertname: TopicwardenScanStale
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, connection: c}
            exp_annotations:
              summary: No drift scan of c has finished lately, so drift goes unnoticed.
  - name: a hold that nobody answers
    interval: 1m
    input_series:
      - series: topicwarden_holds{connection="c", hazard="KeyRemap"}
        values: 1x90
      - series: topicwarden_holds{connection="c", hazard="RetentionCut"}
        values: 0x90
    alert_rule_test:
      - {alertname: TopicwardenChangeHeld, eval_time: 50m}
      - alertname: TopicwardenChangeHeld
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, connection: c, hazard: KeyRemap}
            exp_annotations:
              summary: A change on c is held for KeyRemap. Approve or revert it.
  - name: a stall alerts, a pause does not
    interval: 1m
    input_series:
      - series: topicwarden_topics{connection="c", reason="Rejected"}
        values: 2x60
      - series: topicwarden_topics{connection="c", reason="Paused"}
        values: 5x60
    alert_rule_test:
      - {alertname: TopicwardenTopicsStalled, eval_time: 20m}
      - alertname: TopicwardenTopicsStalled
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning, connection: c, reason: Rejected}
            exp_annotations:
              summary: KafkaTopics on c are stalled as Rejected.
  - name: a burst, then a topic that is stuck
    interval: 1m
    input_series:
      - series: topicwarden_topics{connection="c", reason="Pending"}
        values: 500x10 0x9 1x60
      - series: topicwarden_topics{connection="d", reason="InSync"}
        values: 9x80
    alert_rule_test:
      - {alertname: TopicwardenTopicsWaiting, eval_time: 40m}
      - alertname: TopicwardenTopicsWaiting
        eval_time: 60m
        exp_alerts:
          - exp_labels: {severity: warning, connection: c}
            exp_annotations:
              summary: KafkaTopics on c have been waiting for 30 minutes.
  - name: a move that does not end
    interval: 1m
    input_series:
      - series: topicwarden_topics{connection="c", reason="Reassigning"}
        values: 1x400
    alert_rule_test:
      - {alertname: TopicwardenMoveSlow, eval_time: 5h}
      - alertname: TopicwardenMoveSlow
        eval_time: 6h10m
        exp_alerts:
          - exp_labels: {severity: warning, connection: c}
            exp_annotations:
              summary: Replicas on c have been moving for 6 hours. Check the throttle.
  - name: a fight alerts, one big repair does not
    interval: 1m
    input_series:
      - series: topicwarden_drift_repairs_total{connection="c"}
        values: 0+1x60
      - series: topicwarden_drift_repairs_total{connection="once"}
        values: 0 200x60
    alert_rule_test:
      - {alertname: TopicwardenDriftRecurs, eval_time: 20m}
      - alertname: TopicwardenDriftRecurs
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning, connection: c}
            exp_annotations:
              summary: Something keeps changing topics on c. See the DriftRepaired Events.

# For teams that share a cluster, each in a namespace labelled topicwarden.io/tenant.
apiVersion: topicwarden.io/v1
kind: TopicPolicy
metadata:
  name: multi-team
spec:
  namespaceSelector:
    matchExpressions:
      - {key: topicwarden.io/tenant, operator: Exists}
  names:
    # No namespace has a dot in its name, so no team's prefix begins another's.
    patterns:
      - '${namespace}\.[a-z][a-z0-9]*-[a-z][a-z0-9]*-events'
    hint: write <namespace>.<noun>-<action>-events, such as shop.order-placed-events
  requiredLabels: [owner]
  quota:
    topics: 50
    partitions: 600
  limits:
    - setting: partitions
      max: 48
  allowAdoption: false
  allowTakeover: false

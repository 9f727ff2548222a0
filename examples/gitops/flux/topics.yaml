# Applies the folder `topics` of a repository, and is Ready once Kafka has every topic.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: kafka-topics
  namespace: flux-system
spec:
  sourceRef:
    kind: GitRepository
    name: flux-system
  path: ./topics
  targetNamespace: shop
  interval: 10m
  prune: true # removes the resource; its topic stays unless it has deletionPolicy: Delete
  wait: true
  timeout: 5m
  # Needed only with mode Observe or Paused: such a resource may never be Ready. Flux 2.5 or later.
  healthCheckExprs:
    - apiVersion: topicwarden.io/v1
      kind: KafkaTopic
      inProgress: status.observedGeneration != metadata.generation
      failed: status.conditions.exists(c, c.type == 'Stalled' && c.status == 'True')
      current: >-
        status.conditions.exists(c, c.type == 'Ready'
        && (c.status == 'True' || c.reason in ['Paused', 'Drifted']))

# docs/install.md describes every value.

# A KafkaConnection, made once it has bootstrapServers.
connection:
  name: default
  bootstrapServers: "" # host:port; several as a list, or separated by commas
  allNamespaces: false # false: only KafkaTopics in the operator's namespace may use it
  labels: {}
  spec: {} # further fields of its spec, such as tls, sasl or namespaceSelector

policy:
  production: false # the TopicPolicy of examples/policies/production.yaml

image:
  repository: topicwarden
  tag: "" # default: the chart's appVersion
  pullPolicy: IfNotPresent
  pullSecrets: []

replicas: 2
resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    memory: 512Mi

scanInterval: 10s
logFormat: text
connectionSelector: "" # such as shard=a; default: all connections

webhook:
  enabled: true
  failurePolicy: Ignore
  certSecret: "" # a TLS Secret of your own; default: the operator makes its certificate
  annotations: {}

rbac:
  aggregate: false # let the built-in roles admin and edit change KafkaTopics, and view read them

networkPolicy:
  enabled: false
  metricsFrom: [] # default: any source
  egress: [] # default: unrestricted

monitoring:
  podMonitor: false
  alerts: false
  dashboard: false
  labels: {}

serviceAccount:
  annotations: {}
podLabels: {}
podAnnotations: {}
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile:
    type: RuntimeDefault
env: []
volumes: []
volumeMounts: []
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""

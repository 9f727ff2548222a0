# SCRAM over TLS, from the Secrets that Strimzi writes for a cluster "main" and a KafkaUser "topicwarden".
apiVersion: topicwarden.io/v1
kind: KafkaConnection
metadata:
  name: scram
spec:
  bootstrapServers: 127.0.0.1:9094
  namespaceSelector:
    matchExpressions:
      - {key: kubernetes.io/metadata.name, operator: In, values: [orders, payments]}
  tls:
    ca:
      secretName: main-cluster-ca-cert
  sasl:
    mechanism: SCRAM-SHA-512
    secretName: topicwarden

# Mutual TLS, from the Secret of a cert-manager Certificate. A renewal needs no restart.
apiVersion: topicwarden.io/v1
kind: KafkaConnection
metadata:
  name: mutual-tls
spec:
  bootstrapServers: 127.0.0.1:9093
  namespaceSelector:
    matchLabels:
      environment: production
  tls:
    ca:
      secretName: topicwarden-tls
    clientCertificate:
      secretName: topicwarden-tls

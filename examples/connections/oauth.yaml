# OAuth's client credentials grant. The Secret has the keys clientId and clientSecret.
apiVersion: topicwarden.io/v1
kind: KafkaConnection
metadata:
  name: oauth
spec:
  bootstrapServers: 127.0.0.1:9095
  namespaceSelector: {}
  tls: {}
  sasl:
    mechanism: OAUTHBEARER
    secretName: topicwarden-oauth
    oauth:
      tokenUrl: https://127.0.0.1:8443/token
      scope: kafka

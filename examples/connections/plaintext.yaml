# A cluster with no security, open to every namespace. Topics that name no connection use "default".
apiVersion: topicwarden.io/v1
kind: KafkaConnection
metadata:
  name: default
spec:
  bootstrapServers: 127.0.0.1:9092
  namespaceSelector: {}

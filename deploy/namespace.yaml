apiVersion: v1
kind: Namespace
metadata:
  name: topicwarden
  labels:
    pod-security.kubernetes.io/enforce: restricted
